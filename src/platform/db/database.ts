import type { ColumnDataType, Expression, Kysely, RawBuilder } from 'kysely'

/** What a store function takes: a reader or a transaction. */
export type Sql<Tables> = Kysely<Tables>

/** A transaction, as the parts that do not know its module's tables see it. */
export interface AnyTx {
  /** Runs once the transaction is durable, and never if it is rolled back. A crash in between skips it. */
  afterCommit(callback: () => void): void
  tables<Other>(): Tx<Other>
}

export type Tx<Tables> = Sql<Tables> & AnyTx

export interface SqliteLocation {
  engine: 'sqlite'
  path: string
}

export interface PostgresLocation {
  engine: 'postgres'
  /** Holds a password, so it goes into no message and no log. */
  url: string
  connections: number
}

/** Plain data, from which a worker thread can open the same database. */
export type DatabaseLocation = SqliteLocation | PostgresLocation
export type Engine = DatabaseLocation['engine']

/** What differs between engines in a table's definition. */
export interface ColumnTypes {
  /** Text that compares bytewise: ids, keys, and whatever else is indexed or sorted. */
  key: ColumnDataType | Expression<unknown>
  bytes: ColumnDataType
  /** For `modifyEnd`: stores the rows in the order of their primary key. */
  clustered: Expression<unknown>
}

export interface ServerState {
  isUp: boolean
  /** Of the primary that is in use, or was last. */
  host: string
  /** Why there is none. It names hosts, so it is for the operator. */
  reason: string
  outages: number
  failovers: number
}

export interface PoolCounts {
  busy: number
  idle: number
  waiting: number
  refused: number
}

/** What is known of a database's server without asking it. */
export interface DatabaseServer {
  status(): ServerState
  /** Called when the primary is lost, back or replaced, until the database is closed. */
  onChange(listener: () => void): void
  pools(): Record<'read' | 'write', PoolCounts>
  unknownCommits(): number
}

export interface Database<Tables = unknown> {
  /** Reads all that was committed. Permission checks use this one. It cannot write. */
  primary: Sql<Tables>
  /**
   * Reads all that was committed, as `primary` does, but on a replica if one proves that it has caught up. The proof
   * costs two small queries each time, so this is for heavy reads. It may show a commit a moment before `primary` does.
   */
  fresh: Sql<Tables>
  /** Reads all that was committed more than `lagMs` ago, on a replica that proves it or else on the primary. */
  within(lagMs: number): Sql<Tables>
  /** Reads that may lag by a few seconds. Not for what a person has just written, nor for who may see what. */
  stale: Sql<Tables>
  /** Whether a `stale` read would now be offered to a replica. */
  hasReplica(): boolean
  /**
   * Resolves once `work` is durable. `work` may await its own queries and nothing else. Write it for READ COMMITTED:
   * let constraints and conditional updates settle races, and do not go on after a failed query. After a deadlock it
   * runs again from the start, so its other effects belong in `afterCommit`. An `UnknownOutcome` means that it may have
   * been committed; any other error, that it was not.
   */
  transaction<Result>(work: (tx: Tx<Tables>) => Promise<Result>): Promise<Result>
  /** A transaction that waits for every other process's `changeSchema`, and has no time limit. */
  changeSchema<Result>(work: (tx: Tx<Tables>) => Promise<Result>): Promise<Result>
  tables<Other>(): Database<Other>
  location: DatabaseLocation
  /** Undefined for SQLite. */
  server?: DatabaseServer
  columnTypes: ColumnTypes
  /** The time by the database's own clock, on which processes on different machines agree. */
  nowMs: RawBuilder<number>
  /** Waits for the transactions that were already asked for. */
  close(): Promise<void>
}
