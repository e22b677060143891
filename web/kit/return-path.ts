export const BASE_PATH = '/app'

/** The address to open after a login. Whatever `next` holds, it is a page of this app. */
export function returnAddress(next: string | undefined): string {
  const home = `${BASE_PATH}/`
  if (!next?.startsWith('/')) return home
  const { pathname, search, hash } = new URL(BASE_PATH + next, 'http://app.invalid')
  return pathname.startsWith(home) && !pathname.includes('//') ? pathname + search + hash : home
}
