import type { ClicsQuery } from '../../../../contracts/judge/contests/clics-api.ts'
import type { User } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import type { Language } from '../../languages/index.ts'
import { type ContestAccess, isStaff, maySeeProblemNames, requireContest } from '../access.ts'
import { type Audience, audienceOf } from '../desk/audience.ts'
import type { ContestRow } from '../setup/tables.ts'

export interface Clics extends Pick<JudgeContext, 'db' | 'clock'> {
  languages: { known: readonly Language[]; offered: readonly Language[] }
}

/** What one caller may see of a contest at one moment. */
export interface View {
  access: ContestAccess
  contest: ContestRow
  isJury: boolean
  seesProblems: boolean
  /** The verdicts of runs sent from then on are held back, one's own too. */
  heldFromMs: number | null
  audience: Audience
}

export async function requireView(clics: Clics, user: User | undefined, id: string, query: ClicsQuery): Promise<View> {
  const own = await requireContest(clics, user, id)
  const access = query.view === 'public' ? { ...own, role: undefined, entrant: undefined } : own
  const { contest } = access
  const isJury = isStaff(access, 'judge')
  const heldFromMs = isJury || contest.thawed_at !== null ? null : contest.freezes_at
  return { access, contest, isJury, seesProblems: maySeeProblemNames(access), heldFromMs, audience: audienceOf(access) }
}

/** Whether what was read for one may still be sent under the other. */
export function showsTheSame(a: View, b: View): boolean {
  const rights = (view: View): string => JSON.stringify([view.seesProblems, view.heldFromMs, view.audience])
  return rights(a) === rights(b)
}

/** An object keeps the id that it was imported with. */
export function clicsId(row: { id: string; external_id: string | null }): string {
  return row.external_id ?? row.id
}
