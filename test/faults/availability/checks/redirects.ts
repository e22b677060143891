import {
  acknowledged,
  describe,
  entriesOf,
  groupBy,
  hasFailed,
  indexBy,
  isRedirected,
  keyOf,
  overlaps,
} from '../history.ts'

/** These three are the promises of docs/guarantees.md. */
export const CLICK_WINDOW_MS = 1000
export const TAKE_DOWN_MS = 1000
const FAILURES_IN = 10_000

export const WITHDRAWALS = ['disable-link', 'delete-link', 'take-down-link']

const linksOf = (history) => indexBy(acknowledged(history, 'shorten'), ({ answer }) => answer.short_key)

/** The visits to links that are never withdrawn, but for those made since the latest fault began. */
export function redirectsToOlderKeys(history) {
  const links = linksOf(history)
  const faults = entriesOf(history, 'fault')
  return entriesOf(history, 'redirect').filter((visit) => {
    const fault = faults.findLast(({ start }) => start <= visit.end)
    return fault && links.get(keyOf(visit)).end < fault.start
  })
}

export function tooFewRedirects(history, { leastRedirects }) {
  const visits = redirectsToOlderKeys(history)
  if (visits.length < leastRedirects) return [`only ${visits.length} redirects were tried, of ${leastRedirects}`]
  const failed = visits.filter((visit) => !isRedirected(visit))
  if (failed.length * FAILURES_IN <= visits.length) return []
  return [`${failed.length} of ${visits.length} redirects failed`, ...failed.map(describe)]
}

/** A visit may fail, but it may never lead elsewhere, or call a live link unknown or gone. */
export function wrongRedirects(history) {
  const links = linksOf(history)
  const withdrawals = groupBy(entriesOf(history, ...WITHDRAWALS), ({ subject }) => subject)
  return entriesOf(history, 'redirect', 'visit-doomed')
    .filter((visit) => {
      if (hasFailed(visit)) return false
      if (isRedirected(visit)) return visit.location !== links.get(keyOf(visit)).body.url
      return visit.status !== 410 || !withdrawals.get(keyOf(visit))?.some(({ start }) => start <= visit.end)
    })
    .map((visit) => `a wrong answer: ${describe(visit)}`)
}

/** The visits that began after the time within which a withdrawal must hold everywhere. */
export function visitsAfterWithdrawal(history) {
  const withdrawals = indexBy(acknowledged(history, ...WITHDRAWALS), ({ subject }) => subject)
  return entriesOf(history, 'visit-doomed').filter(
    (visit) => visit.start > withdrawals.get(keyOf(visit))?.end + TAKE_DOWN_MS,
  )
}

export function withdrawnLinksFollowed(history) {
  return visitsAfterWithdrawal(history)
    .filter(isRedirected)
    .map((visit) => `a withdrawn link still led on: ${describe(visit)}`)
}

/** For each link that is never withdrawn: its count, its redirects, and by how much the two may differ. */
export function clickAccounts(history, { clicks }) {
  const kills = entriesOf(history, 'fault').flatMap(({ killed }) => killed ?? [])
  const isInLastSecond = (visit) =>
    kills.some(
      ({ server, start, end }) =>
        visit.servers?.at(-1) === server && overlaps(visit, { start: start - CLICK_WINDOW_MS, end }),
    )
  // A process may have counted a visit whose answer never arrived. Its own 503 counts nothing.
  const isAnswerLost = (visit) =>
    [0, 502, 504].includes(visit.status) ||
    kills.some((kill) => overlaps(visit, kill) && visit.servers?.slice(0, -1).includes(kill.server))
  return [...groupBy(entriesOf(history, 'redirect'), keyOf)].map(([key, visits]) => {
    const redirects = visits.filter(isRedirected)
    return {
      key,
      counted: clicks[key] ?? 0,
      redirected: redirects.length,
      mayLose: redirects.filter(isInLastSecond).length,
      mayGain: visits.filter(isAnswerLost).length,
    }
  })
}

export function overCountedClicks(history, state) {
  const visited = new Set(entriesOf(history, 'redirect', 'visit-doomed').map(keyOf))
  const unvisited = Object.entries(state.clicks)
    .filter(([key]) => !visited.has(key))
    .map(([key, counted]) => ({ key, counted, redirected: 0, mayGain: 0 }))
  return [...clickAccounts(history, state), ...unvisited]
    .filter(({ counted, redirected, mayGain }) => counted > redirected + mayGain)
    .map(({ key, counted, redirected }) => `${key} has ${counted} clicks from ${redirected} redirects`)
}

export function lostClicks(history, state) {
  return clickAccounts(history, state)
    .filter(({ counted, redirected, mayLose }) => counted < redirected - mayLose)
    .map(
      ({ key, counted, redirected, mayLose }) =>
        `${key} has ${counted} clicks from ${redirected} redirects, of which ${mayLose} fell in a killed process's last second`,
    )
}
