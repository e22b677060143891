import { describe, entriesOf, hasFailed, overlaps, requestsOf } from '../history.ts'

/** The refusals that the load provokes, or that another check judges. */
const EXPECTED_REFUSALS = {
  shorten: [409],
  'read-post': [404],
  'read-profile': [404],
  'read-own': [404],
  redirect: [404, 410],
  'visit-doomed': [404, 410],
}

function isClean({ op, status, retryAfter }) {
  if (status === 503) return Number(retryAfter) > 0
  return (status >= 200 && status < 400) || [502, 504, ...(EXPECTED_REFUSALS[op] ?? [])].includes(status)
}

/** A fault may cause a 503 that says when to come back, or nginx's 502 or 504. It may not log anyone out or cause a 500. */
export function uncleanAnswers(history) {
  return requestsOf(history)
    .filter((request) => !isClean(request))
    .map(describe)
}

/**
 * A request may fail only while the database's primary or the process that had it is being killed. A rolling restart may
 * cost one write, whose connection came in the instant that a listener closed: nginx cannot know that nobody read it.
 */
export function needlessFailures(history) {
  const faults = entriesOf(history, 'fault')
  const excuses = (request) => (fault) =>
    fault.killed
      ? overlaps(request, fault.killed) && request.servers?.includes(fault.killed.server)
      : fault.mayFailRequests && overlaps(request, fault)
  const cutWrites = requestsOf(history).filter(({ method, status }) => status === 502 && method !== 'GET')
  const resets = faults
    .filter(({ stopsListeners }) => stopsListeners)
    .map((fault) => cutWrites.find((write) => overlaps(write, fault)))
  return requestsOf(history)
    .filter((request) => hasFailed(request) && !resets.includes(request) && !faults.some(excuses(request)))
    .map((request) => `in "${faults.findLast(({ start }) => start <= request.end)?.name}": ${describe(request)}`)
}
