/*
 * A history is a list of entries, with times in milliseconds from the start of the run.
 *
 * A request: {op, region, user, method, path, body, start, end, status, answer, location, retryAfter, servers}.
 *   `status` is 0 if no answer came. `servers` are the addresses that nginx tried, in order.
 * A fault: {op: 'fault', name, start, end, mayFailRequests, stopsListeners, killed: {server, start, end}}.
 *   `killed` is there if it ended an app process without warning.
 */

export const REGIONS = ['home', 'far']

export const isAcknowledged = ({ status }) => status >= 200 && status < 300
export const isRedirected = ({ status }) => status === 301 || status === 302
/** A write that failed may have happened, or not. */
export const hasFailed = ({ status }) => status === 0 || status >= 500

export const entriesOf = (history, ...ops) => history.filter(({ op }) => ops.includes(op))
export const acknowledged = (history, ...ops) => entriesOf(history, ...ops).filter(isAcknowledged)
export const requestsOf = (history) => history.filter(({ op }) => op !== 'fault')

export const overlaps = (a, b) => a.start <= b.end && b.start <= a.end
export const keyOf = ({ path }) => decodeURIComponent(path.slice(1))
export const indexBy = (items, nameOf) => new Map(items.map((item) => [nameOf(item), item]))

export function groupBy(items, nameOf) {
  const groups = new Map()
  for (const item of items) {
    const name = nameOf(item)
    if (!groups.has(name)) groups.set(name, [])
    groups.get(name).push(item)
  }
  return groups
}

export function describe({ method, path, region, user = 'a guest', start, status, answer }) {
  const result = [status, answer?.code].filter((part) => part !== undefined).join(' ')
  return `${method} ${path} by ${user} in ${region} at ${Math.round(start)} ms (${result})`
}
