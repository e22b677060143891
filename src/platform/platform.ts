import { mkdirSync } from 'node:fs'
import { hostname } from 'node:os'
import { join } from 'node:path'
import { Registry } from 'prom-client'
import { settleRestore } from './backup/swap.ts'
import type { Blobs, FileReference } from './blobs/blobs.ts'
import { openBlobs } from './blobs/open.ts'
import type { Cache } from './cache/cache.ts'
import { type Clock, DAY_MS } from './clock.ts'
import { deriveKey, fingerprintOf, storedSecret } from './config/secret.ts'
import { originOf, type Settings } from './config/settings.ts'
import type { Database, DatabaseLocation } from './db/database.ts'
import { type InstanceLock, takeInstanceLock } from './db/instance-lock.ts'
import { type Migration, migrate } from './db/migrations.ts'
import { openDatabase } from './db/open.ts'
import type { Placements } from './db/placement.ts'
import type { Replicas } from './db/replicas.ts'
import { observeServer } from './db/server-metrics.ts'
import { createIdMaker } from './ids.ts'
import { defineJob, type Jobs, type Subscription } from './jobs/job.ts'
import { createOutbox, type Outbox } from './jobs/outbox.ts'
import { jobMigrations } from './jobs/tables.ts'
import { type DefineRateLimit, noRateLimit } from './limits/rate-limits.ts'
import { VERSION } from './package.ts'
import type { Pools } from './pools/pools.ts'
import { createProcesses, type Processes } from './processes/processes.ts'
import type { ProcessDescription } from './processes/roster.ts'
import { processMigration } from './processes/tables.ts'
import { createPubSub, type PubSub } from './pubsub/pubsub.ts'
import { measureRedis } from './redis/metrics.ts'
import { abandonNamespace, installationMigration } from './redis/namespace.ts'
import { openRedis } from './redis/open.ts'
import { createMemoryState, type RedisParts } from './shared-state.ts'
import type { SortedSets } from './sorted-sets/sorted-sets.ts'
import { StartupError } from './startup-error.ts'
import type { Logger } from './telemetry/logger.ts'

/** What a module is given. It never says which set-up it is. */
export interface Platform {
  settings: Settings
  clock: Clock
  log: Logger
  metrics: Registry
  db: Database
  /** For heavy writing from a worker thread. No transaction or join spans this and `db`. */
  sideDb(name: string): Database
  jobs: Jobs
  cache: Cache
  sortedSets: SortedSets
  pools: Pools
  pubsub: PubSub
  blobs: Blobs
  rateLimit: DefineRateLimit
  processes: Processes
  newId(): string
  /** A 32-byte key that follows from the secret and is used for this purpose only. */
  key(purpose: string): Buffer
  /** The origin that people use, with no final slash. Never store it: it may change. */
  publicUrl(): string
}

/** What a module stores. It is known whether the module is on or off. */
export interface ModuleSchema {
  name: string
  migrations: Migration[]
  /** The migrations of each side database, by its name. */
  sideMigrations?: Record<string, Migration[]>
  /** Of every table, those of side databases too: on PostgreSQL they are all in one. */
  placements: Placements
  subscriptions?: Subscription[]
  fileReferences?: FileReference[]
}

export interface PlatformOptions {
  settings: Settings
  clock: Clock
  log: Logger
  schemas: ModuleSchema[]
  /** A command runs beside the server: it takes no lock and runs no jobs. */
  role: 'serve' | 'worker' | 'command'
}

export interface OpenPlatform extends Platform {
  jobs: Outbox
  /** For `app/` alone. Undefined without Redis. */
  redis: RedisParts | undefined
  /** Aborted, with the reason, when this process may no longer serve. */
  ousted: AbortSignal
  /** Joins the list of processes and starts running jobs. */
  start(): Promise<void>
  /** With port 0, the port is known only once the server listens. */
  setListeningPort(port: number): void
  close(): Promise<void>
}

const MAIN_DATABASE = 'tokiba'
const MIGRATIONS = [...jobMigrations, processMigration, installationMigration]
const PLACEMENTS: Placements = {
  schema_migrations: 'unsharded',
  outbox: 'unsharded',
  schedules: 'unsharded',
  processes: 'unsharded',
  installation: 'unsharded',
}
const sweepFiles = defineJob<null>('platform.sweep-files', { priority: 'low' })

export function databaseLocation(settings: Settings, name: string = MAIN_DATABASE): DatabaseLocation {
  const { databaseUrl: url, databaseConnections } = settings
  // On PostgreSQL a side database is the same one, reached through connections of its own.
  if (url) return { engine: 'postgres', url, connections: name === MAIN_DATABASE ? databaseConnections : 2 }
  return { engine: 'sqlite', path: join(settings.dataDir, `${name}.db`) }
}

/** For what can be made again, such as compiled helpers. */
export function cacheFolder(settings: Settings): string {
  return join(settings.dataDir, 'cache')
}

/** The migrations of every database, by its name and then by their owner. */
export function migrationPlan(schemas: ModuleSchema[]): Map<string, Record<string, Migration[]>> {
  const main = Object.fromEntries(schemas.map((schema) => [schema.name, schema.migrations]))
  const plan = new Map<string, Record<string, Migration[]>>([[MAIN_DATABASE, { platform: MIGRATIONS, ...main }]])
  for (const schema of schemas) {
    for (const [name, migrations] of Object.entries(schema.sideMigrations ?? {}))
      plan.set(name, { [schema.name]: migrations })
  }
  return plan
}

/** Where every table lives on Citus, by its name. */
export function placementPlan(schemas: ModuleSchema[]): Placements {
  return Object.assign({}, PLACEMENTS, ...schemas.map((schema) => schema.placements))
}

export async function openPlatform({ settings, clock, log, schemas, role }: PlatformOptions): Promise<OpenPlatform> {
  const onError = (error: unknown): void => log.error({ err: error }, 'work in the background failed')
  const isAlone = settings.redisUrl === undefined
  const databases = new Map<string, Database>()
  const metrics = new Registry()
  let lock: InstanceLock | undefined
  let replicas: Replicas | undefined
  let shared = createMemoryState(clock)
  let secret: string
  let blobs: Blobs

  async function close(): Promise<void> {
    await shared.close()
    await replicas?.close()
    for (const db of databases.values()) await db.close()
    await lock?.release()
  }

  function database(name: string): Database {
    const db = databases.get(name)
    if (!db) throw new Error(`No module declares the database ${name}`)
    return db
  }

  try {
    makeDataFolder(settings.dataDir)
    await settleRestore(settings.dataDir)
    const plan = migrationPlan(schemas)
    // All are opened, and so checked, before any is changed.
    for (const name of plan.keys()) databases.set(name, await openDatabase(databaseLocation(settings, name), onError))
    if (role !== 'command') lock = await takeInstanceLock(databaseLocation(settings), !isAlone, log)
    for (const [name, byOwner] of plan) await migrate(database(name), byOwner, clock.now())
    if (settings.redisUrl) shared = await openRedis(settings.redisUrl, database(MAIN_DATABASE), log)
    else if (lock) await abandonNamespace(database(MAIN_DATABASE))
    if (settings.databaseReplicaUrl && role !== 'command') {
      const { openReplicas } = await import('./db/replicas.ts')
      const connections = Math.ceil(settings.databaseConnections / 2)
      replicas = openReplicas({
        url: settings.databaseReplicaUrl,
        connections,
        db: database(MAIN_DATABASE),
        log,
        metrics,
      })
      for (const [name, db] of databases) databases.set(name, replicas.route(db))
    }
    secret = settings.secret ?? storedSecret(settings.dataDir)
    blobs = await openBlobs(settings)
  } catch (error) {
    await close()
    throw error
  }

  const db = database(MAIN_DATABASE)
  observeServer(databases, metrics, log)
  const makeId = createIdMaker()
  const newId = (): string => makeId(clock.now())
  const subscriptions = schemas.flatMap((schema) => schema.subscriptions ?? [])
  const { startRunner, broadcast } = shared
  if (broadcast) measureRedis(metrics, broadcast)
  const queues = role === 'command' ? { only: [] } : settings.queues
  const jobs = createOutbox({ db: db.tables(), clock, log, newId, metrics, subscriptions, queues, startRunner })
  const processes = createProcesses(db.tables(), newId(), log)
  jobs.schedule(sweepFiles, DAY_MS, () => blobs.sweep(clock.now()))
  let ownOrigin = originOf(settings.host, settings.port)

  return {
    settings,
    clock,
    log,
    metrics,
    db,
    sideDb: database,
    jobs,
    cache: shared.cache,
    sortedSets: shared.sortedSets,
    pools: shared.pools,
    pubsub: createPubSub({ broadcast, jobs, isBesideServer: role === 'command', onError }),
    blobs,
    rateLimit: settings.rateLimits ? shared.rateLimit : noRateLimit,
    processes,
    redis: shared.redis,
    ousted: lock?.lost ?? new AbortController().signal,
    newId,
    key: (purpose) => deriveKey(secret, purpose),
    publicUrl: () => settings.publicUrl ?? ownOrigin,
    setListeningPort(port) {
      ownOrigin = originOf(settings.host, port)
    },
    async start() {
      if (role === 'command') throw new Error('A command does no background work')
      const describe = (): Omit<ProcessDescription, 'offers'> => ({
        command: role,
        host: hostname(),
        pid: process.pid,
        version: VERSION,
        modules: settings.modules,
        queues: jobs.workedQueues(),
        fingerprints: {
          secret: fingerprintOf(secret),
          files: blobs.storeId,
          redis: shared.placeId(),
        },
      })
      await processes.join(describe, isAlone)
      await jobs.start()
    },
    async close() {
      await processes.leave()
      await close()
    },
  }
}

function makeDataFolder(path: string): void {
  try {
    mkdirSync(path, { recursive: true, mode: 0o700 })
  } catch (error) {
    throw new StartupError(`TOKIBA_DATA_DIR cannot be used: ${(error as Error).message}`)
  }
}
