import { setImmediate } from 'node:timers/promises'
import type { Sql } from '../../../platform/db/database.ts'
import type { JudgeTables } from '../tables.ts'
import type { SubjectKind } from './tables.ts'

type Db = Sql<JudgeTables>

/** A submission that stands for its author. */
export interface Entry {
  id: string
  author_id: string
  share: number | null
  submitted_at: number
}

const SLICE_ROWS = 1000
const MAX_AUTHORS = 10_000

function selectTries(db: Db, placedId: string, after: Pick<Entry, 'author_id' | 'id'>): Promise<Entry[]> {
  return db
    .selectFrom('assignment_tries')
    .select(['id', 'user_id as author_id', 'share', 'submitted_at'])
    .where('assignment_problem_id', '=', placedId)
    .where((eb) => eb(eb.refTuple('user_id', 'id'), '>', eb.tuple(after.author_id, after.id)))
    .orderBy('user_id')
    .orderBy('id')
    .limit(SLICE_ROWS)
    .execute()
}

function selectRuns(db: Db, placedId: string, after: Pick<Entry, 'author_id' | 'id'>): Promise<Entry[]> {
  return db
    .selectFrom('contest_runs')
    .select(['id', 'entrant_id as author_id', 'share', 'submitted_at'])
    .where('contest_problem_id', '=', placedId)
    .where('submission_id', 'is not', null)
    .where('is_ignored', '=', 0)
    .where((eb) => eb(eb.refTuple('entrant_id', 'id'), '>', eb.tuple(after.author_id, after.id)))
    .orderBy('entrant_id')
    .orderBy('id')
    .limit(SLICE_ROWS)
    .execute()
}

const earlierFirst = (a: Entry, b: Entry): number => a.submitted_at - b.submitted_at || (a.id < b.id ? -1 : 1)

/** The first to reach the author's best score, so that sending other code afterwards hides nothing; else the last. */
function better(a: Entry, b: Entry): Entry {
  const lead = (a.share ?? 0) - (b.share ?? 0)
  if (lead !== 0) return lead > 0 ? a : b
  const [earlier, later] = earlierFirst(a, b) < 0 ? [a, b] : [b, a]
  return a.share ? earlier : later
}

/** One for each author, the earliest first. */
export async function chooseEntries(
  db: Db,
  kind: SubjectKind,
  placedId: string,
): Promise<{ entries: Entry[]; isCut: boolean }> {
  const select = kind === 'assignment' ? selectTries : selectRuns
  const chosen = new Map<string, Entry>()
  let after: Pick<Entry, 'author_id' | 'id'> | undefined = { author_id: '', id: '' }
  while (after && chosen.size <= MAX_AUTHORS) {
    const rows: Entry[] = await select(db, placedId, after)
    for (const row of rows) chosen.set(row.author_id, better(chosen.get(row.author_id) ?? row, row))
    after = rows[SLICE_ROWS - 1]
    await setImmediate()
  }
  return { entries: [...chosen.values()].slice(0, MAX_AUTHORS).sort(earlierFirst), isCut: chosen.size > MAX_AUTHORS }
}
