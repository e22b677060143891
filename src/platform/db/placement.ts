export interface Sharded<Column extends string = string> {
  /** The column whose value chooses a row's shard. It never changes, and every unique index includes it. */
  key: Column
  /** Tables of one group are co-located: rows with equal keys are on one node. Only they may be joined, by the key. */
  group: string
}

/** Where a table's rows live on Citus. An unsharded table stays whole on the coordinator. */
export type Placement<Column extends string = string> = Sharded<Column> | 'unsharded'

/** One for every table, so a table that is added without one fails the type check. */
export type Placements<Tables = Record<string, Record<string, unknown>>> = {
  [Name in keyof Tables]: Placement<keyof Tables[Name] & string>
}

export interface ShardedTable extends Sharded {
  name: string
}

/** In the order of their declaration, in which a table must follow those that its foreign keys name. */
export function shardedTables(placements: Placements): ShardedTable[] {
  return Object.entries(placements).flatMap(([name, placement]) =>
    placement === 'unsharded' ? [] : { name, ...placement },
  )
}
