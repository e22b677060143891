import { type Expression, type SelectQueryBuilder, type SqlBool, sql } from 'kysely'
import type { Sql } from '../../../../platform/db/database.ts'
import type { JudgeTables } from '../../tables.ts'
import type { ContestRunRow } from '../competing/tables.ts'
import type { EntrantRow } from '../entrants/tables.ts'
import type { BalloonRow } from './tables.ts'

type Db = Sql<JudgeTables>

const MAX_ROOMS = 500

/** The runs that can earn a balloon were sent in this span, which ends where the freeze begins. */
export interface Span {
  contestId: string
  fromMs: number
  untilMs: number
}

export interface Place {
  room?: string | undefined
  group_id?: string | undefined
}

export type BalloonKey = Pick<BalloonRow, 'entrant_id' | 'contest_problem_id'>
export type Solve = BalloonKey & Pick<ContestRunRow, 'id' | 'submitted_at'>

/** Whether the entrant of the outer table has an accepted run at its problem. `|| ''` keeps SQLite on the entrant's index. */
function hasAccepted(outer: 'run' | 'balloon', { fromMs, untilMs }: Span, also = sql``): Expression<SqlBool> {
  return sql<SqlBool>`exists (select 1 from contest_runs as other
    where other.entrant_id = ${sql.ref(`${outer}.entrant_id`)}
      and other.contest_problem_id || '' = ${sql.ref(`${outer}.contest_problem_id`)}
      and other.verdict = 'AC' and other.is_ignored = 0
      and other.submitted_at >= ${fromMs} and other.submitted_at < ${untilMs} ${also})`
}

function isShown(outer: 'run' | 'balloon'): Expression<SqlBool> {
  return sql<SqlBool>`exists (select 1 from contest_entrants as entrant
    where entrant.id = ${sql.ref(`${outer}.entrant_id`)} and entrant.is_hidden = 0 and entrant.disqualified_at is null)`
}

function isAt(outer: 'run' | 'balloon', { room, group_id }: Place): Expression<SqlBool> {
  const id = sql.ref(`${outer}.entrant_id`)
  const inRoom = sql`exists (select 1 from contest_entrants as seated where seated.id = ${id} and seated.room = ${room})`
  const inGroup = sql`exists (select 1 from contest_group_entrants as grouped where grouped.entrant_id = ${id} and grouped.group_id = ${group_id})`
  return sql<SqlBool>`${room ? inRoom : sql`1 = 1`} and ${group_id ? inGroup : sql`1 = 1`}`
}

const IS_DELIVERED = sql<SqlBool>`exists (select 1 from contest_balloons as given
  where given.entrant_id = run.entrant_id and given.contest_problem_id = run.contest_problem_id and given.state = 'delivered')`

/** Each entrant's first accepted run at each problem, of those sent in that time for which `also` holds. */
function solves(
  db: Db,
  span: Span,
  sent: Omit<Span, 'contestId'>,
  ...also: Expression<SqlBool>[]
): SelectQueryBuilder<JudgeTables & { run: ContestRunRow }, 'run', Solve> {
  return db
    .selectFrom('contest_runs as run')
    .select(['run.id', 'run.entrant_id', 'run.contest_problem_id', 'run.submitted_at'])
    .where('run.verdict', '=', 'AC')
    .where('run.is_ignored', '=', 0)
    .where('run.submitted_at', '>=', sent.fromMs)
    .where('run.submitted_at', '<', sent.untilMs)
    .where((eb) => eb.and([...also, isShown('run')]))
    .where((eb) =>
      eb.not(hasAccepted('run', span, sql`and (other.submitted_at, other.id) < (run.submitted_at, run.id)`)),
    )
}

export type RunKey = Pick<Solve, 'submitted_at' | 'id'>

function isRun(comparison: '>' | '<=', key: RunKey | undefined): Expression<SqlBool> {
  if (!key) return sql<SqlBool>`1 = 1`
  return sql<SqlBool>`(run.submitted_at, run.id) ${sql.raw(comparison)} (${key.submitted_at}, ${key.id})`
}

/** The run that is `count` places on, unless the contest has no more. */
export function findRunAhead(
  db: Db,
  contestId: string,
  after: RunKey | undefined,
  count: number,
): Promise<RunKey | undefined> {
  return db
    .selectFrom('contest_runs as run')
    .select(['submitted_at', 'id'])
    .where('contest_id', '=', contestId)
    .where(isRun('>', after))
    .orderBy('submitted_at')
    .orderBy('id')
    .limit(1)
    .offset(count - 1)
    .executeTakeFirst()
}

/** Oldest first. */
export function selectUndelivered(
  db: Db,
  span: Span,
  listing: Place & { after: RunKey | undefined; upTo: RunKey | undefined; limit: number },
): Promise<Solve[]> {
  const { after, upTo, limit } = listing
  // The plain bounds on the time are what SQLite seeks by.
  const fromMs = Math.max(span.fromMs, after?.submitted_at ?? 0)
  const untilMs = Math.min(span.untilMs, upTo ? upTo.submitted_at + 1 : span.untilMs)
  return solves(
    db,
    span,
    { fromMs, untilMs },
    isRun('>', after),
    isRun('<=', upTo),
    sql`not ${IS_DELIVERED}`,
    isAt('run', listing),
  )
    .where('run.contest_id', '=', span.contestId)
    .orderBy('run.submitted_at')
    .orderBy('run.id')
    .limit(limit)
    .execute()
}

/** In the order of solving. */
export async function selectSolvesOf(db: Db, span: Span, entrantIds: string[]): Promise<Solve[]> {
  if (entrantIds.length === 0) return []
  return solves(db, span, span)
    .where('run.entrant_id', 'in', entrantIds)
    .orderBy('run.submitted_at')
    .orderBy('run.id')
    .execute()
}

export type Touch = BalloonKey & Pick<BalloonRow, 'changed_at'>

/** Of those that a runner has touched, the delivered ones that are due or else all that are not. The latest first. */
export function selectTouched(
  db: Db,
  span: Span,
  listing: Place & { isDue: boolean; before: Touch | undefined; limit: number },
): Promise<Touch[]> {
  const { isDue, before, limit } = listing
  const due = sql<SqlBool>`(${isShown('balloon')} and ${hasAccepted('balloon', span)})`
  const query = db
    .selectFrom('contest_balloons as balloon')
    .select(['changed_at', 'entrant_id', 'contest_problem_id'])
    .where('contest_id', '=', span.contestId)
    .where(isAt('balloon', listing))
    .where(isDue ? sql<SqlBool>`state = 'delivered' and ${due}` : sql<SqlBool>`not ${due}`)
    .orderBy('changed_at', 'desc')
    .orderBy('entrant_id', 'desc')
    .orderBy('contest_problem_id', 'desc')
    .limit(limit)
  if (!before) return query.execute()
  const { changed_at, entrant_id, contest_problem_id } = before
  return query
    .where(
      sql<SqlBool>`(changed_at, entrant_id, contest_problem_id) < (${changed_at}, ${entrant_id}, ${contest_problem_id})`,
    )
    .execute()
}

/** The contest's earliest run that is accepted, or may yet be. Only official entrants count, as on the scoreboard. */
export async function findOpeningRunId(db: Db, span: Span): Promise<string | undefined> {
  const run = await db
    .selectFrom('contest_runs as run')
    .select('run.id')
    .where('run.contest_id', '=', span.contestId)
    .where('run.submitted_at', '>=', span.fromMs)
    .where('run.submitted_at', '<', span.untilMs)
    .where('run.is_ignored', '=', 0)
    .where((eb) => eb.or([eb('run.verdict', 'is', null), eb('run.verdict', 'in', ['AC', 'JE'])]))
    .where(isShown('run'))
    .where(sql<SqlBool>`(select is_official from contest_entrants where contest_entrants.id = run.entrant_id) = 1`)
    .orderBy('run.submitted_at')
    .orderBy('run.id')
    .limit(1)
    .executeTakeFirst()
  return run?.id
}

export async function selectSeats(db: Db, ids: string[]): Promise<Pick<EntrantRow, 'id' | 'name' | 'room' | 'seat'>[]> {
  if (ids.length === 0) return []
  return db.selectFrom('contest_entrants').select(['id', 'name', 'room', 'seat']).where('id', 'in', ids).execute()
}

export async function selectBalloonsOf(db: Db, entrantIds: string[]): Promise<BalloonRow[]> {
  if (entrantIds.length === 0) return []
  return db.selectFrom('contest_balloons').selectAll().where('entrant_id', 'in', entrantIds).execute()
}

export async function selectRooms(db: Db, contestId: string): Promise<string[]> {
  const rooms = db.selectFrom('contest_entrants').select('room').distinct().where('contest_id', '=', contestId)
  return (await rooms.where('room', '!=', '').limit(MAX_ROOMS).execute()).map(({ room }) => room)
}

/** False when another runner has it. The primary key settles a race. */
export async function putBalloon(db: Db, row: BalloonRow, { overrules }: { overrules: boolean }): Promise<boolean> {
  const { state, runner_id, changed_at } = row
  const stored = await db
    .insertInto('contest_balloons')
    .values(row)
    .onConflict((c) => {
      const update = c.columns(['entrant_id', 'contest_problem_id']).doUpdateSet({ state, runner_id, changed_at })
      return overrules ? update : update.where('contest_balloons.runner_id', '=', runner_id)
    })
    .returning('state')
    .executeTakeFirst()
  return stored !== undefined
}

/** Given a runner, only if it is theirs. */
export async function deleteBalloon(db: Db, key: BalloonKey, runnerId: string | undefined): Promise<void> {
  const query = db.deleteFrom('contest_balloons').where((eb) => eb.and(key))
  await (runnerId ? query.where('runner_id', '=', runnerId) : query).execute()
}
