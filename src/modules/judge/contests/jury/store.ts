import type { Sql } from '../../../../platform/db/database.ts'
import type { JudgingRow } from '../../submissions/tables.ts'
import type { JudgeTables } from '../../tables.ts'
import { JURY_BACKEND } from '../competing/shares.ts'
import type { EntrantRow } from '../entrants/tables.ts'
import type { RulingRow } from './tables.ts'

type Db = Sql<JudgeTables>

export async function findEntrants(db: Db, ids: string[]): Promise<Map<string, EntrantRow>> {
  if (ids.length === 0) return new Map()
  const entrants = await db
    .selectFrom('contest_entrants')
    .selectAll()
    .where('id', 'in', [...new Set(ids)])
    .execute()
  return new Map(entrants.map((entrant) => [entrant.id, entrant]))
}

export type CountingJudging = Pick<JudgingRow, 'number' | 'status' | 'verdict' | 'time_ms' | 'memory_kb'>

/** By submission. */
export async function findCountingJudgings(db: Db, submissionIds: string[]): Promise<Map<string, CountingJudging>> {
  if (submissionIds.length === 0) return new Map()
  const judgings = await db
    .selectFrom('submissions')
    .innerJoin('judgings', 'judgings.id', 'submissions.judging_id')
    .select(['submission_id', 'number', 'status', 'judgings.verdict', 'time_ms', 'memory_kb'])
    .where('submissions.id', 'in', submissionIds)
    .execute()
  return new Map(judgings.map((judging) => [judging.submission_id, judging]))
}

export type SeenJudging = Omit<JudgingRow, 'submission_id' | 'created_at' | 'details'> & { rejudge_id: string | null }

/** Newest first, the held ones too. */
export function selectAllJudgings(db: Db, submissionId: string, limit: number): Promise<SeenJudging[]> {
  return db
    .selectFrom('judgings')
    .leftJoin('rejudge_items', 'rejudge_items.judging_id', 'judgings.id')
    .select(['id', 'number', 'status', 'verdict', 'score', 'time_ms', 'memory_kb', 'problem_version', 'finished_at'])
    .select(['backend', 'is_held', 'rejudge_id'])
    .where('judgings.submission_id', '=', submissionId)
    .orderBy('number', 'desc')
    .limit(limit)
    .execute()
}

export function findJudging(db: Db, submissionId: string, number: number): Promise<JudgingRow | undefined> {
  const judgings = db.selectFrom('judgings').selectAll().where('submission_id', '=', submissionId)
  return judgings.where('number', '=', number).executeTakeFirst()
}

export async function withdrawJuryJudgings(db: Db, submissionId: string): Promise<void> {
  const judgings = db.updateTable('judgings').set({ is_held: 1 }).where('submission_id', '=', submissionId)
  await judgings.where('backend', '=', JURY_BACKEND).execute()
}

export async function releaseJudgings(db: Db, ids: string[]): Promise<void> {
  await db.updateTable('judgings').set({ is_held: 0 }).where('id', 'in', ids).execute()
}

export async function insertRuling(db: Db, row: RulingRow): Promise<void> {
  await db.insertInto('contest_rulings').values(row).execute()
}

/** Newest first. */
export function selectRulings(db: Db, runId: string, limit: number): Promise<RulingRow[]> {
  const rulings = db.selectFrom('contest_rulings').selectAll().where('run_id', '=', runId)
  return rulings.orderBy('id', 'desc').limit(limit).execute()
}

/** The latest override that replaced a verdict which was not itself the jury's. */
export function findFirstOverride(db: Db, runId: string): Promise<RulingRow | undefined> {
  const overrides = db
    .selectFrom('contest_rulings')
    .selectAll()
    .where('run_id', '=', runId)
    .where('kind', '=', 'override')
  return overrides.where('was_overridden', '=', 0).orderBy('id', 'desc').limit(1).executeTakeFirst()
}
