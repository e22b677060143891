import { type ContestAccess, isStaff, mayReadProblems, maySeeProblemNames } from '../access.ts'

/** Which clarifications one viewer may read. */
export interface Audience {
  contestId: string
  isJury: boolean
  entrantId: string | undefined
  /** Those about a problem, which can give away its statement. */
  seesProblems: boolean
  /** Answers to all. Even a general question often quotes a statement, so outsiders get only announcements. */
  seesAnswers: boolean
}

export function audienceOf(access: ContestAccess): Audience {
  const { contest, entrant } = access
  const seesProblems = mayReadProblems(access) || (entrant !== undefined && maySeeProblemNames(access))
  return {
    contestId: contest.id,
    isJury: isStaff(access, 'judge'),
    entrantId: entrant?.id,
    seesProblems,
    seesAnswers: seesProblems || entrant !== undefined,
  }
}
