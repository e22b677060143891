import { type Command, InvalidArgumentError } from 'commander'
import type { ShardResult } from '../platform/db/shard-tables.ts'
import { recordCommand } from './audit.ts'
import { printNote, printProgress, report, stopSignal, withApp } from './context.ts'

const MAX_SHARDS = 1024
const WHAT_WAITS =
  'While a group of tables is copied, reads go on, and writes to it wait and fail after a minute. ' +
  'It is safe to interrupt this and run it again.'

export function dbShardCommand(parent: Command): void {
  const command = parent
    .command('shard')
    .description('distribute the large tables over the workers of a Citus cluster')
    .option('--shards <count>', "for each table (default: the cluster's citus.shard_count)", parseShardCount)
  command.action(({ shards: shardCount }: { shards?: number }) =>
    withApp(async (app) => {
      const signal = stopSignal()
      const { SHARDED_TABLES } = await import('../app/sharding.ts')
      const { shardTables } = await import('../platform/db/shard-tables.ts')
      const result = await shardTables(app.platform.db, SHARDED_TABLES, {
        shardCount,
        signal,
        onStart: () => printNote(WHAT_WAITS),
        onTable: ({ name }, { position, total, sizeBytes }) =>
          printProgress(`Distributing ${name} (${position} of ${total}, ${(sizeBytes / 1e6).toFixed(1)} MB)`),
      }).finally(() => printProgress(''))
      const moved = result.tables.filter(({ isNew }) => isNew).map(({ name }) => name)
      if (moved.length > 0) await recordCommand(app, 'site.shard', moved.join(', '))
      if (shardCount !== undefined && result.tables.some(({ shards }) => shards !== shardCount)) {
        printNote('--shards does not change a group that was already distributed.')
      }
      const tables = result.tables.map(({ isNew, ...table }) => ({ ...table, is_new: isNew }))
      report(command, { workers: result.workers, tables }, describe(result))
    }),
  )
}

function parseShardCount(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= MAX_SHARDS) return Number(text)
  throw new InvalidArgumentError(`It must be a whole number from 1 to ${MAX_SHARDS}.`)
}

function describe({ tables }: ShardResult): string[] {
  return tables.map(
    ({ name, key, shards, isNew }) =>
      `${isNew ? 'Distributed' : 'Already distributed:'} ${name} by ${key}, in ${shards} ${shards === 1 ? 'shard' : 'shards'}`,
  )
}
