import { needlessFailures, uncleanAnswers } from './answers.ts'
import { gapsInTheLoad } from './coverage.ts'
import { wrongScoreboards, wrongVerdicts } from './judging.ts'
import { hiddenPostsShown, unfinishedFanOuts } from './posts.ts'
import { lostClicks, overCountedClicks, tooFewRedirects, withdrawnLinksFollowed, wrongRedirects } from './redirects.ts'
import { keysIssuedTwice, lostWrites, surplusWrites, undoneChanges, unreadOwnWrites } from './writes.ts'

/** Each is a pure function of the history and the final state, and returns what is wrong, in words. */
export const CHECKS = {
  lostWrites,
  undoneChanges,
  keysIssuedTwice,
  surplusWrites,
  unreadOwnWrites,
  wrongVerdicts,
  wrongScoreboards,
  hiddenPostsShown,
  unfinishedFanOuts,
  overCountedClicks,
  lostClicks,
  tooFewRedirects,
  wrongRedirects,
  withdrawnLinksFollowed,
  uncleanAnswers,
  needlessFailures,
  gapsInTheLoad,
}

const MOST_SHOWN = 12

/** The checks that fail, each with its first findings. */
export function findings(history, state) {
  const failing = Object.entries(CHECKS).flatMap(([name, check]) => {
    const found = check(history, state)
    const rest = found.length > MOST_SHOWN ? [`and ${found.length - MOST_SHOWN} more`] : []
    return found.length > 0 ? [[name, [...found.slice(0, MOST_SHOWN), ...rest]]] : []
  })
  return Object.fromEntries(failing)
}
