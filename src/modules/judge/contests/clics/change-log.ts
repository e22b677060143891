import type { Sql } from '../../../../platform/db/database.ts'
import type { JudgeTables } from '../../tables.ts'

/** `contest` covers its state, problems, languages and awards. */
export type ChangeKind = 'contest' | 'group' | 'organisation' | 'entrant' | 'run' | 'verdict' | 'clarification'

/** Notes for the event feed that these objects were added, changed or deleted. The caller holds the contest. */
export async function logChanges(
  _tx: Sql<JudgeTables>,
  _contestId: string,
  _kind: ChangeKind,
  _ids: string[],
): Promise<void> {}
