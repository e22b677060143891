import { useSyncExternalStore } from 'react'
import type { Site } from '../../src/contracts/site.ts'
import { send } from './http.ts'
import { createStore } from './store.ts'

const currentSite = createStore<Site | undefined>(undefined)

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
