import { useSyncExternalStore } from 'react'
import type { Me, ROLES, Role, Session } from '../../src/contracts/accounts.ts'
import { ApiError, send } from './http.ts'
import { queryClient } from './query-client.ts'
import { createStore } from './store.ts'

export const roles: typeof ROLES = ['user', 'setter', 'admin']

const RENEW_AFTER_SHARE_OF_LIFE = 0.8
const RENEW_CHECK_MS = 30_000
const REFRESH_TIMEOUT_MS = 20_000

export const currentUser = createStore<Me | null>(null)

/** In memory only. The refresh token is an HttpOnly cookie. */
let access: { token: string; renewAtMs: number } | undefined
let refreshing: Promise<void> | undefined
/** Counts logins and logouts, so that the late answer to an older refresh cannot undo one. */
let generation = 0
let otherTabs: BroadcastChannel | undefined

/** What the server answers with once a login may no longer be used here. */
export const LOCKED_OUT = ['account_suspended', 'bound_elsewhere', 'address_not_allowed']

/** Nothing that was read or drawn under one value is kept under the next. */
export function sessionKey(user: Me | null | undefined): string {
  return `${user?.id} ${user?.confinement}`
}

function adopt(session: Session | undefined): void {
  access = session && {
    token: session.access_token,
    renewAtMs: Date.now() + session.expires_in * 1000 * RENEW_AFTER_SHARE_OF_LIFE,
  }
  if (sessionKey(session?.user) !== sessionKey(currentUser.get())) queryClient.clear()
  currentUser.set(session?.user ?? null)
}

async function askForSession(): Promise<Session | undefined> {
  try {
    return await send('POST', '/auth/refresh', {}, { signal: AbortSignal.timeout(REFRESH_TIMEOUT_MS) })
  } catch (error) {
    if (!(error instanceof ApiError)) throw new ApiError(0, 'network', String(error))
    if (error.status === 401 || LOCKED_OUT.includes(error.code)) return undefined
    throw error
  }
}

/** Callers share one request. Only the server's word ends a login: any other failure rejects and changes nothing. */
export function refreshSession(): Promise<void> {
  const startedIn = generation
  refreshing ??= askForSession()
    .then((session) => {
      if (startedIn === generation) adopt(session)
    })
    .finally(() => {
      refreshing = undefined
    })
  return refreshing
}

export function accessToken(): string | undefined {
  return access?.token
}

/** Never rejects: the old token may still be good, and the next request reports what is wrong. */
export async function renewIfDue(): Promise<void> {
  if (access && Date.now() >= access.renewAtMs) await refreshSession().catch(() => {})
}

/** Takes the answer to a login, a registration or a change of password, and tells the other tabs. */
export function beginSession(session: Session): void {
  generation++
  adopt(session)
  otherTabs?.postMessage('login')
}

/** Asks the server again, with a request that begins after this call. */
async function rereadSession(): Promise<void> {
  await refreshing?.catch(() => {})
  await refreshSession()
}

/** Takes the server's word on what the account is confined to, here and in the other tabs. Never rejects. */
export async function noteConfinement(confinement: string | null): Promise<void> {
  const user = currentUser.get()
  if (!user || user.confinement === confinement) return
  otherTabs?.postMessage('confinement')
  await rereadSession().catch(() => {})
}

/** Takes the server's word on the account's role. What was read under the old one is read again. */
export function noteRole(role: Role): void {
  const user = currentUser.get()
  if (!user || user.role === role) return
  currentUser.set({ ...user, role })
  // A refusal of a page that is about to close would be noise, so the pages are drawn first.
  setTimeout(() => void queryClient.invalidateQueries())
}

export async function logOut(): Promise<void> {
  // A refresh that answered later would set the cookies again.
  await refreshing?.catch(() => {})
  await send('POST', '/auth/logout', {})
  generation++
  adopt(undefined)
  otherTabs?.postMessage('logout')
}

/** Follows the other tabs, and keeps the cookie behind images and the live stream valid while the tab is in view. */
export function watchSession(): void {
  otherTabs = new BroadcastChannel('tokiba-session')
  otherTabs.onmessage = async ({ data }) => {
    if (data !== 'confinement') generation++
    if (data === 'logout') return adopt(undefined)
    await rereadSession().catch(() => {})
  }
  const renewInView = (): void => {
    if (!document.hidden) void renewIfDue()
  }
  setInterval(renewInView, RENEW_CHECK_MS)
  document.addEventListener('visibilitychange', renewInView)
}

export interface SessionView {
  /** Null for a guest. */
  user: Me | null
  /** Whether the user has this role or a higher one. True for everyone when no role is named. */
  can: (role: Role | undefined) => boolean
}

export function useSession(): SessionView {
  const user = useSyncExternalStore(currentUser.subscribe, currentUser.get)
  return { user, can: (role) => !role || (user !== null && roles.indexOf(user.role) >= roles.indexOf(role)) }
}

/** For a page whose route declares `access`, which the shell never shows to a guest. */
export function useUser(): Me {
  const { user } = useSession()
  if (!user) throw new Error('useUser needs a route that declares its access')
  return user
}
