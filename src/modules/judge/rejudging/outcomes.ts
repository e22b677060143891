import type { Rejudge } from '../../../contracts/judge/rejudges.ts'
import type { Sql } from '../../../platform/db/database.ts'
import type { JudgingResult } from '../submissions/store.ts'
import type { JudgeTables } from '../tables.ts'
import { addToTally, findItem, setOutcome } from './store.ts'
import type { RejudgeItemRow, RejudgeRow, RejudgeTallyRow } from './tables.ts'

function outcomeOf(item: RejudgeItemRow, { verdict, score }: JudgingResult): RejudgeTallyRow['outcome'] {
  if (verdict === 'JE') return 'failed'
  return verdict === item.verdict_before && score === item.score_before ? 'same' : 'changed'
}

/** Tells a judging's rejudge, if it has one, how it ended. A null result takes a JE back. */
export async function noteOutcome(
  tx: Sql<JudgeTables>,
  judgingId: string,
  result: JudgingResult | null,
): Promise<void> {
  const item = await findItem(tx, judgingId)
  if (!item) return
  const outcome = result ? outcomeOf(item, result) : 'failed'
  await setOutcome(tx, judgingId, result ? outcome : 'pending')
  await addToTally(tx, {
    rejudge_id: item.rejudge_id,
    outcome,
    verdict_before: item.verdict_before ?? '',
    verdict_after: result?.verdict ?? 'JE',
    count: result ? 1 : -1,
  })
}

export function sumOf(tallies: RejudgeTallyRow[]): number {
  return tallies.reduce((sum, { count }) => sum + count, 0)
}

export function isAllJudged({ after_id, total_count }: RejudgeRow, tallies: RejudgeTallyRow[]): boolean {
  return after_id === null && sumOf(tallies) >= total_count
}

export function progressOf(
  tallies: RejudgeTallyRow[],
): Pick<Rejudge, 'judged_count' | 'changed_count' | 'failed_count' | 'changes'> {
  const changed = tallies.filter(({ outcome }) => outcome === 'changed')
  return {
    judged_count: sumOf(tallies),
    changed_count: sumOf(changed),
    failed_count: sumOf(tallies.filter(({ outcome }) => outcome === 'failed')),
    changes: changed.map((each) => ({
      before: each.verdict_before || null,
      after: each.verdict_after,
      count: each.count,
    })),
  }
}
