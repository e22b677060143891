import { randomBytes } from 'node:crypto'
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { inject, onTestFinished } from 'vitest'
import { connectSqlite } from '../../src/platform/db/sqlite-connection.ts'
import { packagePath } from '../../src/platform/package.ts'
import { tempDir } from './temp-dir.ts'

/** The servers of the scaled profile. Undefined in the embedded one. */
export const services = inject('services')

/** An empty data folder, but for one cache that all tests share, so that the sandbox is compiled once. */
export function tempDataDir() {
  const dataDir = tempDir()
  const cache = packagePath('node_modules/.cache/tokiba-tests')
  mkdirSync(cache, { recursive: true })
  symlinkSync(cache, join(dataDir, 'cache'), 'junction')
  return dataDir
}

async function emptySchema(isSharded) {
  const schema = await (await import('./services/postgres.ts')).createSchema(services.postgresUrl)
  if (services.isCitus && isSharded) await (await import('./sharding.ts')).shardInstallation(schema.url)
  return schema
}

async function migratedSchema() {
  const { openMigrated, shardInstallation } = await import('./sharding.ts')
  const makeTables = services.isCitus ? shardInstallation : async (url) => (await openMigrated(url)).close()
  return (await import('./used-schemas.ts')).borrowSchema(services.postgresUrl, makeTables)
}

/**
 * The settings of a new, empty installation in the current profile. It is removed when the current test ends. On Citus
 * its tables are made and distributed, unless `isSharded` is false. With `mayHaveTables`, they may be there already.
 */
export async function newInstallation({ isSharded = true, mayHaveTables = false } = {}) {
  // The others' self-tests would run in the background of every test, and be cut short before they were cached.
  const env = { TOKIBA_DATA_DIR: tempDataDir(), TOKIBA_LANGUAGES: 'c,cpp,python,javascript' }
  // The feed's probe would add jobs and rows of its own whenever a test moves the clock.
  env.TOKIBA_FEED_PROBE_MINUTES = '0'
  if (!services) return env
  const schema = await (mayHaveTables ? migratedSchema() : emptySchema(isSharded))
  onTestFinished(schema.drop)
  const name = `test_${randomBytes(8).toString('hex')}`
  return {
    ...env,
    TOKIBA_DATABASE_URL: schema.url,
    TOKIBA_REDIS_URL: services.redisUrl,
    TOKIBA_SECRET: `the secret of ${name}`,
    ...(services.s3Env && { ...services.s3Env, TOKIBA_S3_PREFIX: name }),
  }
}

/** The same installation as another machine has it: with an object store, it shares no folder. */
export const onAnotherMachine = (env) => (env.TOKIBA_S3_BUCKET ? { ...env, TOKIBA_DATA_DIR: tempDataDir() } : env)

/** Holds a lock as another process would, so that writes to the table wait. Returns the function that lets go. */
export async function blockWrites(location, table) {
  if (location.engine === 'sqlite') {
    const other = connectSqlite(location.path)
    other.exec('BEGIN IMMEDIATE')
    return () => other.close()
  }
  const { connectPostgres } = await import('../../src/platform/db/postgres-connection.ts')
  const other = await connectPostgres(location.url)
  await other.query(`begin; lock table ${table} in exclusive mode`)
  return () => other.end()
}

/** All that a stopped installation keeps in its databases, for showing that something is not there. */
export async function allStoredText({ TOKIBA_DATA_DIR: folder, TOKIBA_DATABASE_URL: url }) {
  if (!url) {
    const files = readdirSync(folder).filter((name) => /\.db(-wal)?$/.test(name))
    return files.map((name) => readFileSync(join(folder, name), 'latin1')).join()
  }
  const { runSql } = await import('./services/postgres.ts')
  const tables = await runSql(url, 'select tablename from pg_tables where schemaname = current_schema()')
  const rows = await runSql(
    url,
    tables.map(({ tablename }) => `select t::text from "${tablename}" t`).join(' union all '),
  )
  return rows.map(({ t }) => t).join()
}
