import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { Registry } from 'prom-client'
import { type Blobs, openFolderBlobs } from './blobs/blobs.ts'
import { type Cache, createMemoryCache } from './cache/cache.ts'
import { type Clock, DAY_MS } from './clock.ts'
import { deriveKey, storedSecret } from './config/secret.ts'
import { originOf, type Settings } from './config/settings.ts'
import type { Database, DatabaseLocation } from './db/database.ts'
import { takeInstanceLock } from './db/instance-lock.ts'
import { type Migration, migrate } from './db/migrations.ts'
import { openDatabase } from './db/open.ts'
import { createIdMaker } from './ids.ts'
import { defineJob, type Jobs, type Subscription } from './jobs/job.ts'
import { createOutbox, type Outbox } from './jobs/outbox.ts'
import { jobMigrations } from './jobs/tables.ts'
import { type DefineRateLimit, memoryRateLimit, noRateLimit } from './limits/rate-limits.ts'
import { createLocalPubSub, type PubSub } from './pubsub/pubsub.ts'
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
  pubsub: PubSub
  blobs: Blobs
  rateLimit: DefineRateLimit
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
  subscriptions?: Subscription[]
}

export interface PlatformOptions {
  settings: Settings
  clock: Clock
  log: Logger
  schemas: ModuleSchema[]
  /** A command runs beside the server: it takes no lock and runs no jobs. */
  role: 'server' | 'command'
}

export interface OpenPlatform extends Platform {
  jobs: Outbox
  /** With port 0, the port is known only once the server listens. */
  setListeningPort(port: number): void
  close(): Promise<void>
}

const MAIN_DATABASE = 'tokiba'
const sweepFiles = defineJob<null>('platform.sweep-files', { priority: 'low' })

export function databaseLocation(settings: Settings, name: string = MAIN_DATABASE): DatabaseLocation {
  return { engine: 'sqlite', path: join(settings.dataDir, `${name}.db`) }
}

/** For what can be made again, such as compiled helpers. */
export function cacheFolder(settings: Settings): string {
  return join(settings.dataDir, 'cache')
}

/** The migrations of every database, by its name and then by their owner. */
export function migrationPlan(schemas: ModuleSchema[]): Map<string, Record<string, Migration[]>> {
  const main = Object.fromEntries(schemas.map((schema) => [schema.name, schema.migrations]))
  const plan = new Map<string, Record<string, Migration[]>>([[MAIN_DATABASE, { platform: jobMigrations, ...main }]])
  for (const schema of schemas) {
    for (const [name, migrations] of Object.entries(schema.sideMigrations ?? {}))
      plan.set(name, { [schema.name]: migrations })
  }
  return plan
}

export async function openPlatform({ settings, clock, log, schemas, role }: PlatformOptions): Promise<OpenPlatform> {
  const onError = (error: unknown): void => log.error({ err: error }, 'a listener failed')
  const databases = new Map<string, Database>()
  let releaseLock: (() => void) | undefined
  let secret: string
  let blobs: Blobs

  async function close(): Promise<void> {
    for (const db of databases.values()) await db.close()
    releaseLock?.()
  }

  function database(name: string): Database {
    const db = databases.get(name)
    if (!db) throw new Error(`No module declares the database ${name}`)
    return db
  }

  try {
    makeDataFolder(settings.dataDir)
    const plan = migrationPlan(schemas)
    // All are opened, and so checked, before any is changed.
    for (const name of plan.keys()) databases.set(name, await openDatabase(databaseLocation(settings, name), onError))
    if (role === 'server') releaseLock = takeInstanceLock(settings.dataDir)
    for (const [name, byOwner] of plan) await migrate(database(name), byOwner, clock.now())
    secret = settings.secret ?? storedSecret(settings.dataDir)
    blobs = await openFolderBlobs(join(settings.dataDir, 'files'))
  } catch (error) {
    await close()
    throw error
  }

  const db = database(MAIN_DATABASE)
  const metrics = new Registry()
  const makeId = createIdMaker()
  const newId = (): string => makeId(clock.now())
  const subscriptions = schemas.flatMap((schema) => schema.subscriptions ?? [])
  const jobs = createOutbox({ db: db.tables(), clock, log, newId, metrics, subscriptions })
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
    cache: createMemoryCache(clock),
    pubsub: createLocalPubSub({ jobs, isBesideServer: role === 'command', onError }),
    blobs,
    rateLimit: settings.rateLimits ? memoryRateLimit : noRateLimit,
    newId,
    key: (purpose) => deriveKey(secret, purpose),
    publicUrl: () => settings.publicUrl ?? ownOrigin,
    setListeningPort(port) {
      ownOrigin = originOf(settings.host, port)
    },
    close,
  }
}

function makeDataFolder(path: string): void {
  try {
    mkdirSync(path, { recursive: true, mode: 0o700 })
  } catch (error) {
    throw new StartupError(`TOKIBA_DATA_DIR cannot be used: ${(error as Error).message}`)
  }
}
