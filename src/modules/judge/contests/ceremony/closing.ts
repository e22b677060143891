import { Refusal } from '../../../../contracts/errors.ts'
import type { Readiness } from '../../../../contracts/judge/contests/ceremony.ts'
import type { Sql, Tx } from '../../../../platform/db/database.ts'
import type { User } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import type { JudgeTables } from '../../tables.ts'
import { requireStaff } from '../access.ts'
import { contestChanged } from '../changes.ts'
import { releaseWhenDue } from '../competing/release.ts'
import { countOpenRejudges } from '../jury/rejudge-store.ts'
import { isFrozenAt, phaseOf } from '../phases.ts'
import type { ContestRow } from '../setup/tables.ts'
import { holdContest, updateContest } from '../store.ts'
import { countRunsWith, countUnansweredQuestions } from './store.ts'

async function readinessOf(db: Sql<JudgeTables>, contest: ContestRow, nowMs: number): Promise<Readiness> {
  const has_ended = phaseOf(contest, nowMs) === 'ended'
  const unjudged_runs = await countRunsWith(db, contest.id, null)
  const judge_errors = await countRunsWith(db, contest.id, 'JE')
  const open_rejudges = await countOpenRejudges(db, contest.id)
  return {
    ...{ has_ended, unjudged_runs, judge_errors, open_rejudges },
    unanswered_questions: await countUnansweredQuestions(db, contest.id),
    can_finalize: has_ended && unjudged_runs + judge_errors + open_rejudges === 0,
  }
}

export async function showReadiness(judge: JudgeContext, user: User, id: string): Promise<Readiness> {
  const { contest, nowMs } = await requireStaff(judge, user, id, 'judge')
  return readinessOf(judge.db.primary, contest, nowMs)
}

/** The contest is held, so no run, verdict or rejudge arrives between a check and the deed. */
async function afterTheEnd(
  judge: JudgeContext,
  user: User,
  id: string,
  deed: (tx: Tx<JudgeTables>, contest: ContestRow, nowMs: number) => Promise<void>,
): Promise<void> {
  await requireStaff(judge, user, id, 'organiser')
  await judge.db.transaction(async (tx) => {
    const contest = await holdContest(tx, id)
    if (!contest) throw new Refusal('contest_not_found')
    const nowMs = judge.clock.now()
    if (phaseOf(contest, nowMs) !== 'ended') throw new Refusal('contest_not_ended')
    await deed(tx, contest, nowMs)
  })
}

/** Does nothing to a scoreboard that is not frozen. */
export function thawContest(judge: JudgeContext, user: User, id: string): Promise<void> {
  return afterTheEnd(judge, user, id, async (tx, contest, nowMs) => {
    if (!isFrozenAt(contest, nowMs)) return
    await updateContest(tx, id, { thawed_at: nowMs })
    await contestChanged(judge, tx, id, { rerank: true })
    await releaseWhenDue(judge, tx, id)
    await judge.audit.record(tx, user, 'judge.contest-thaw', contest.title)
  })
}

/** It leaves a freeze in place, so that the results are fixed before the ceremony shows them. */
export function finalizeContest(judge: JudgeContext, user: User, id: string): Promise<void> {
  return afterTheEnd(judge, user, id, async (tx, contest, nowMs) => {
    if (contest.finalized_at !== null) return
    const { can_finalize, unjudged_runs, judge_errors, open_rejudges } = await readinessOf(tx, contest, nowMs)
    if (!can_finalize) {
      const left = `Unjudged runs: ${unjudged_runs}. Judge errors: ${judge_errors}. Open rejudges: ${open_rejudges}`
      throw new Refusal('contest_unsettled', left)
    }
    await updateContest(tx, id, { finalized_at: nowMs })
    await contestChanged(judge, tx, id, { rerank: false })
    await judge.audit.record(tx, user, 'judge.contest-finalize', contest.title)
  })
}

export function reopenContest(judge: JudgeContext, user: User, id: string, reason: string): Promise<void> {
  return afterTheEnd(judge, user, id, async (tx, contest) => {
    if (contest.finalized_at === null) return
    await updateContest(tx, id, { finalized_at: null })
    await contestChanged(judge, tx, id, { rerank: false })
    await judge.audit.record(tx, user, 'judge.contest-reopen', contest.title, reason)
  })
}
