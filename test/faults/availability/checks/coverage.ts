import { acknowledged, entriesOf, isAcknowledged, isRedirected, overlaps, REGIONS } from '../history.ts'
import { whyHidden } from './posts.ts'
import { visitsAfterWithdrawal, WITHDRAWALS } from './redirects.ts'

export const PAUSE = 'pause the replica'
const MAIN_OPS = ['redirect', 'shorten', 'post', 'submit', 'read-feed']

/** The reads of a single post that had to be refused, and were. */
export function refusedReads(history) {
  const reasonFor = whyHidden(history)
  return entriesOf(history, 'read-post').filter((read) => read.status === 404 && reasonFor({ id: read.subject }, read))
}

/** What a paused replica would get wrong: reads in its region of something that was hidden since it stopped. */
export function trialsOfPause(history, pause) {
  const trials = (reads, changes, subjectOf) => {
    const hidden = new Set(changes.filter(({ start }) => start > pause.start).map(({ subject }) => subject))
    return reads.filter((read) => read.region === 'far' && read.end < pause.end && hidden.has(subjectOf(read))).length
  }
  return {
    posts: trials(refusedReads(history), acknowledged(history, 'restrict-post', 'delete-post'), (read) => read.subject),
    links: trials(visitsAfterWithdrawal(history), acknowledged(history, ...WITHDRAWALS), (read) => read.path.slice(1)),
  }
}

/** The kinds of request that never succeeded in a region, among these. */
export function lackingSuccesses(requests) {
  const successes = requests.filter((request) => isAcknowledged(request) || isRedirected(request))
  const seen = new Set(successes.map(({ op, region }) => `${op} in ${region}`))
  return MAIN_OPS.flatMap((op) => REGIONS.map((region) => `${op} in ${region}`)).filter((name) => !seen.has(name))
}

/** The other checks would also pass on a run in which nothing happened. */
export function gapsInTheLoad(history, { faultNames }) {
  const faults = entriesOf(history, 'fault')
  const gaps = faultNames.filter((name) => !faults.some((fault) => fault.name === name)).map((name) => `no "${name}"`)
  for (const fault of faults) {
    const lacking = lackingSuccesses(history.filter((entry) => overlaps(entry, fault)))
    gaps.push(...lacking.map((name) => `no ${name} succeeded during "${fault.name}"`))
    if (fault.name !== PAUSE) continue
    const untried = Object.entries(trialsOfPause(history, fault)).filter(([, count]) => count === 0)
    gaps.push(...untried.map(([kind]) => `no hidden ${kind} were asked for behind the paused replica`))
  }
  const refused = refusedReads(history)
  const untried = REGIONS.filter((region) => !refused.some((read) => read.region === region))
  return [...gaps, ...untried.map((region) => `no hidden post was asked for in ${region}`)]
}
