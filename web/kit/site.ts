import { useSyncExternalStore } from 'react'
import type { Site } from '../../src/contracts/site.ts'
import { send } from './http.ts'
import { createStore } from './store.ts'

const currentSite = createStore<Site | undefined>(undefined)

const REFRESH_MS = 120_000

/** The server puts the site's name there. */
const servedTitle = document.title

/** Keeps the name and the notice fresh in a tab that stays open. A failure leaves them as they are. */
export function watchSite(): void {
  let askedAtMs = Date.now()
  function refresh(): void {
    if (document.hidden || !currentSite.get() || Date.now() - askedAtMs < REFRESH_MS / 2) return
    askedAtMs = Date.now()
    send<Site>('GET', '/site').then(
      // The rest was settled when the tab started, with its routes.
      ({ name, notice }) => {
        const site = currentSite.get()
        if (site && JSON.stringify([name, notice]) !== JSON.stringify([site.name, site.notice]))
          currentSite.set({ ...site, name, notice })
      },
      () => {},
    )
  }
  setInterval(refresh, REFRESH_MS)
  document.addEventListener('visibilitychange', refresh)
}

/** Works even while the server cannot be reached. */
export function useSiteName(): string {
  return useSyncExternalStore(currentSite.subscribe, currentSite.get)?.name ?? servedTitle
}

export async function loadSite(): Promise<Site> {
  const site = await send<Site>('GET', '/site')
  currentSite.set(site)
  return site
}

/** Loaded before the first page is drawn. */
export function useSite(): Site {
  const site = useSyncExternalStore(currentSite.subscribe, currentSite.get)
  if (!site) throw new Error('The site is not loaded')
  return site
}
