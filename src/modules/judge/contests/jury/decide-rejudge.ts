import { Refusal } from '../../../../contracts/errors.ts'
import type { Tx } from '../../../../platform/db/database.ts'
import { defineJob } from '../../../../platform/jobs/job.ts'
import type { User } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import { holdProblem } from '../../problems/store.ts'
import { isAllJudged } from '../../rejudging/outcomes.ts'
import type { Slice } from '../../rejudging/slices.ts'
import { deletePendingJudgings, holdRejudge, selectItems, selectTallies, updateRejudge } from '../../rejudging/store.ts'
import { settleVerdict } from '../../submissions/results.ts'
import { holdSubmissions } from '../../submissions/store.ts'
import type { JudgeTables } from '../../tables.ts'
import { findContestRejudge, type JuryRejudge, updateContestRejudge } from './rejudge-store.ts'
import { type RejudgeAddress, recordRejudgeDeed, requireRejudge } from './rejudges.ts'
import { releaseJudgings } from './store.ts'

/** A changed verdict costs some twenty queries, and SQLite's block. */
export const APPLIED_AT_ONCE = 5

export const applySlice = defineJob<Slice>('judge.apply-contest-rejudge-slice', { priority: 'high', maxAttempts: 25 })

async function holdJuryRejudge(tx: Tx<JudgeTables>, id: string): Promise<JuryRejudge | undefined> {
  await holdRejudge(tx, id)
  return findContestRejudge(tx, id)
}

/** The caller holds the rejudge. A judging that ended in JE stays held. */
async function applySliceOf(judge: JudgeContext, tx: Tx<JudgeTables>, rejudge: JuryRejudge): Promise<void> {
  const { id: rejudgeId, applied_after_id: after } = rejudge
  const items = await selectItems(tx, rejudgeId, { outcome: undefined, after, limit: APPLIED_AT_ONCE })
  const judged = items.filter(({ outcome }) => outcome !== 'failed')
  if (judged.length > 0) {
    // The first changed verdict locks the contest, after which no submission or problem may be locked.
    await holdSubmissions(
      tx,
      judged.map((item) => item.submission_id),
    )
    for (const problemId of new Set(judged.map((item) => item.problem_id).sort())) await holdProblem(tx, problemId)
    await releaseJudgings(
      tx,
      judged.map((item) => item.judging_id),
    )
    for (const item of judged) await settleVerdict(judge, tx, item.submission_id)
  }
  const applied_count = rejudge.applied_count + items.length
  const afterId = applied_count < rejudge.total_count ? items.at(-1)?.submission_id : undefined
  const state = afterId ? 'applying' : 'applied'
  await updateContestRejudge(tx, rejudgeId, { state, applied_count, applied_after_id: afterId ?? '' })
  if (afterId) await judge.jobs.enqueue(tx, applySlice, { rejudgeId, afterId })
  else await judge.contestTopics.jury.publishOnCommit(tx, rejudge.contest_id, { kind: 'rejudges' })
}

/** A repeat finds that the rejudge has moved on, and does nothing. */
export function applyNextSlice(judge: JudgeContext, { rejudgeId, afterId }: Slice): Promise<void> {
  return judge.db.transaction(async (tx) => {
    const rejudge = await holdJuryRejudge(tx, rejudgeId)
    if (rejudge?.state === 'applying' && rejudge.applied_after_id === afterId) await applySliceOf(judge, tx, rejudge)
  })
}

/** The first slice is applied at once, and jobs apply the rest. A contest with an open rejudge is never finalised. */
export async function applyRejudge(judge: JudgeContext, user: User, at: RejudgeAddress): Promise<void> {
  const { contest } = await requireRejudge(judge, user, at)
  await judge.db.transaction(async (tx) => {
    const rejudge = await holdJuryRejudge(tx, at.rejudge_id)
    if (!rejudge || rejudge.state === 'cancelled') throw new Refusal('rejudge_closed', 'This rejudge was cancelled')
    if (rejudge.state !== 'held') return
    if (!isAllJudged(rejudge, await selectTallies(tx, [rejudge.id]))) throw new Refusal('rejudge_not_ready')
    await updateContestRejudge(tx, rejudge.id, { decided_by: user.id, decided_at: judge.clock.now() })
    await applySliceOf(judge, tx, rejudge)
    await recordRejudgeDeed(judge, tx, user, 'judge.contest-apply-rejudge', contest, rejudge)
  })
}

/** The judgings that have ended stay held, for the jury's record. */
export async function cancelContestRejudge(judge: JudgeContext, user: User, at: RejudgeAddress): Promise<void> {
  const { contest } = await requireRejudge(judge, user, at)
  await judge.db.transaction(async (tx) => {
    const rejudge = await holdJuryRejudge(tx, at.rejudge_id)
    if (rejudge?.state === 'cancelled') return
    if (rejudge?.state !== 'held') throw new Refusal('rejudge_closed', 'This rejudge was applied')
    const nowMs = judge.clock.now()
    await deletePendingJudgings(tx, rejudge.id)
    await updateRejudge(tx, rejudge.id, { cancelled_at: nowMs })
    await updateContestRejudge(tx, rejudge.id, { state: 'cancelled', decided_by: user.id, decided_at: nowMs })
    await recordRejudgeDeed(judge, tx, user, 'judge.contest-cancel-rejudge', contest, rejudge)
  })
}
