import { sql } from 'kysely'
import { StartupError } from '../../startup-error.ts'
import { LOCKS } from '../advisory-locks.ts'
import { readApplied } from '../data-format.ts'
import type { Sql } from '../database.ts'

export interface TargetColumn {
  name: string
  /** As PostgreSQL spells it. */
  type: string
}

const HERE = sql`(select oid from pg_namespace where nspname = current_schema())`
const COPIED_AT = 'copied_at'

/** The columns of each table. A partitioned table counts as one. */
export async function readTargetTables(tx: Sql<unknown>): Promise<Map<string, TargetColumn[]>> {
  const { rows } = await sql<{ name: string; columns: TargetColumn[] }>`
    select relname as name,
      json_agg(json_build_object('name', attname, 'type', format_type(atttypid, atttypmod)) order by attnum) as columns
    from pg_class join pg_attribute on attrelid = pg_class.oid
    where relnamespace = ${HERE} and relkind in ('r', 'p') and not relispartition and attnum > 0 and not attisdropped
    group by relname order by relname`.execute(tx)
  return new Map(rows.map(({ name, columns }) => [name, columns]))
}

/** Until the transaction ends, no server can start on the database. */
export async function claimEmptyTarget(tx: Sql<unknown>): Promise<void> {
  const lock = await sql<{ is_free: boolean }>`
    select pg_try_advisory_xact_lock(${LOCKS.instance}, hashtext(current_schema())) as is_free`.execute(tx)
  if (!lock.rows[0]?.is_free) {
    throw new StartupError('Tokiba is running on the database of TOKIBA_DATABASE_URL. Give an empty database')
  }
  if ((await readApplied(tx, 'postgres')).length === 0) return
  const { rows } = await sql<{ value: string }>`select value from installation where name = ${COPIED_AT}`.execute(tx)
  const held = rows[0] ? `a copy that was finished and checked at ${rows[0].value}` : "Tokiba's tables"
  throw new StartupError(`The database of TOKIBA_DATABASE_URL already holds ${held}. Give an empty database`)
}

/** For whoever missed the answer to the commit, and runs the command again. */
export async function markCopied(tx: Sql<unknown>, nowMs: number): Promise<void> {
  await sql`insert into installation (name, value) values (${COPIED_AT}, ${new Date(nowMs).toISOString()})
    on conflict (name) do update set value = excluded.value`.execute(tx)
}

/** Lets rows come in any order, also those that name each other. Putting the keys back checks every reference. */
export async function withoutForeignKeys<Result>(
  tx: Sql<unknown>,
  tables: string[],
  work: () => Promise<Result>,
): Promise<Result> {
  const { rows: keys } = await sql<{ owner: string; name: string; definition: string }>`
    select relname as owner, conname as name, pg_get_constraintdef(pg_constraint.oid) as definition
    from pg_constraint join pg_class on pg_class.oid = conrelid
    where contype = 'f' and conparentid = 0 and relnamespace = ${HERE} and relname = any(${tables})`.execute(tx)
  for (const { owner, name } of keys)
    await sql`alter table ${sql.id(owner)} drop constraint ${sql.id(name)}`.execute(tx)
  const result = await work()
  for (const { owner, name, definition } of keys) {
    await sql`alter table ${sql.id(owner)} add constraint ${sql.id(name)} ${sql.raw(definition)}`.execute(tx)
  }
  return result
}
