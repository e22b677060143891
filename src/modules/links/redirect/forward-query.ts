/** Joins the two queries as text: parsing either would change how it is written. */
export function withForwardedQuery(target: string, requestUrl: string): string {
  const visitors = /^[^?#]*\?([^#]+)/.exec(requestUrl)?.[1]
  if (visitors === undefined) return target
  // Node reads a request line as Latin-1, so each character here is one byte.
  const query = visitors.replace(
    /[^!-~]/g,
    (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`,
  )
  const end = target.includes('#') ? target.indexOf('#') : target.length
  const base = target.slice(0, end)
  const start = base.indexOf('?')
  const joint = start === -1 ? '?' : start === end - 1 || base.endsWith('&') ? '' : '&'
  return base + joint + query + target.slice(end)
}
