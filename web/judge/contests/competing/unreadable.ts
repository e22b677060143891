import type { Contest } from '../../../../src/contracts/judge/contests/contests.ts'
import { isStaff } from '../roles.ts'

/** Why a problem of this contest has no statement for the reader. */
export function whyUnreadable(contest: Contest): 'imported' | 'recalled' | 'closed' | 'enter' {
  if (contest.is_imported) return 'imported'
  if (isStaff(contest, 'judge')) return 'recalled'
  if (contest.phase === 'ended') return 'closed'
  return contest.my_entrant || contest.entry === 'public' ? 'recalled' : 'enter'
}
