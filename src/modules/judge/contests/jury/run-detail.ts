import { toTime, toTimeOrNull } from '../../../../contracts/common.ts'
import { invalidFields } from '../../../../contracts/errors.ts'
import type { JuryRunDetail, Ruling } from '../../../../contracts/judge/contests/jury.ts'
import { toPerson, type User } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import { showSubmission } from '../../submissions/submissions.ts'
import { JURY_BACKEND } from '../competing/shares.ts'
import type { RunAddress } from './rulings.ts'
import { pointsOf, presenterOfRuns, requireJury, requireRun } from './runs.ts'
import { findCountingJudgings, findJudging, selectAllJudgings, selectRulings } from './store.ts'

const MAX_SHOWN = 50

type Judged = Pick<JuryRunDetail, 'submission' | 'shown_judging' | 'judgings'>

const WITHOUT_SOURCE: Judged = { submission: null, shown_judging: null, judgings: [] }

async function loadJudged(judge: JudgeContext, user: User, id: string, asked: number | undefined): Promise<Judged> {
  const db = judge.db.primary
  const [judgings, counting] = await Promise.all([selectAllJudgings(db, id, MAX_SHOWN), findCountingJudgings(db, [id])])
  const current = counting.get(id)?.number ?? 1
  // An override has no tests to show.
  const tested = judgings.find(
    ({ number, is_held, backend }) => number <= current && !is_held && backend !== JURY_BACKEND,
  )
  const shown = await findJudging(db, id, asked ?? tested?.number ?? current)
  if (!shown) throw invalidFields({ field: 'judging', code: 'invalid', message: 'This run has no such judging' })
  return {
    submission: await showSubmission(judge, user, id, shown),
    shown_judging: shown.number,
    judgings: judgings.map((judging) => ({
      ...judging,
      is_current: judging.number === current,
      is_held: judging.is_held === 1,
      is_by_jury: judging.backend === JURY_BACKEND,
      judged_at: toTimeOrNull(judging.finished_at),
    })),
  }
}

export async function showJuryRun(
  judge: JudgeContext,
  user: User,
  { id, run_id }: RunAddress,
  judging?: number,
): Promise<JuryRunDetail> {
  const db = judge.db.primary
  const contest = await requireJury(judge, user, id)
  const row = await requireRun(db, contest, run_id)
  const run = (await presenterOfRuns(judge, contest, [row]))(row)
  const judged = row.submission_id ? await loadJudged(judge, user, row.submission_id, judging) : WITHOUT_SOURCE
  const rows = await selectRulings(db, run_id, MAX_SHOWN)
  const people = await judge.directory.load(rows.map((ruling) => ruling.ruled_by))
  const rulings = rows.map((ruling): Ruling => {
    const person = people.get(ruling.ruled_by)
    return {
      ...ruling,
      score_before: pointsOf(contest, run.problem, ruling.share_before),
      score: pointsOf(contest, run.problem, ruling.share),
      ruled_by: person ? toPerson(person) : null,
      created_at: toTime(ruling.created_at),
    }
  })
  return { ...run, ...judged, rulings }
}
