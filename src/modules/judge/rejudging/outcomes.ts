import type { Sql } from '../../../platform/db/database.ts'
import type { JudgingResult } from '../submissions/store.ts'
import type { JudgeTables } from '../tables.ts'
import { addToTally, findItem, setOutcome } from './store.ts'
import type { RejudgeItemRow, RejudgeTallyRow } from './tables.ts'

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
