import type { Tx } from '../../../../platform/db/database.ts'
import type { JudgeContext } from '../../context.ts'
import type { JudgeTables } from '../../tables.ts'

export type BoardDeps = Pick<JudgeContext, 'clock' | 'jobs' | 'newId' | 'contestTopics'>

/** `isPublic` is false when only the jury may learn that something has changed. */
export async function rerankEntrants(
  _deps: BoardDeps,
  _tx: Tx<JudgeTables>,
  _contestId: string,
  _entrantIds: string[],
  _options: { isPublic: boolean },
): Promise<void> {}

export async function rerankAll(_deps: BoardDeps, _tx: Tx<JudgeTables>, _contestId: string): Promise<void> {}
