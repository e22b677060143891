import { createHash } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { connectSqlite } from '../../src/platform/db/sqlite-connection.ts'
import { runCli } from './cli.ts'
import { newInstallation, tempDataDir } from './installation.ts'
import { startTestServer } from './server.ts'
import { runSql } from './services/postgres.ts'

const NOT_SCALED = Object.fromEntries(
  ['DATABASE_URL', 'REDIS_URL', 'SECRET']
    .concat(
      ['ENDPOINT', 'BUCKET', 'REGION', 'PREFIX', 'ACCESS_KEY_ID', 'SECRET_ACCESS_KEY'].map((name) => `S3_${name}`),
    )
    .map((name) => [`TOKIBA_${name}`, undefined]),
)

/** A server on SQLite and a folder, whatever the profile. */
export const startEmbedded = (settings = {}) => startTestServer({ ...NOT_SCALED, ...settings })

/** An empty scaled installation with the source's secret. */
export async function newTarget(source) {
  const secret = readFileSync(join(source.dataDir, 'secret'), 'utf8').trim()
  return { ...(await newInstallation({ isSharded: false })), TOKIBA_SECRET: secret }
}

/** An empty installation on PostgreSQL alone. */
export async function newPlainTarget(dataDir = tempDataDir()) {
  const { TOKIBA_DATABASE_URL } = await newInstallation({ isSharded: false })
  return { ...NOT_SCALED, TOKIBA_DATABASE_URL, TOKIBA_DATA_DIR: dataDir }
}

export const copy = (source, env, ...flags) =>
  runCli(['db', 'copy', '--json', '--from', source.dataDir, ...flags], { env })

export const tablesIn = (env) =>
  runSql(env.TOKIBA_DATABASE_URL, 'select from pg_tables where schemaname = current_schema()')

export function inSqlite(source, name, use) {
  const connection = connectSqlite(join(source.dataDir, `${name}.db`))
  try {
    return use(connection)
  } finally {
    connection.close()
  }
}

export const storedFiles = (folder) =>
  readdirSync(join(folder, 'files'), { recursive: true })
    .filter((path) => /[0-9a-f]{64}$/.test(path))
    .map((path) => join(folder, 'files', path))

/** The SHA-256 of each database, each file and the secret. */
export const hashesOf = ({ dataDir }) =>
  [...['tokiba.db', 'clicks.db', 'secret'].map((name) => join(dataDir, name)), ...storedFiles(dataDir)].map((path) =>
    createHash('sha256').update(readFileSync(path)).digest('hex'),
  )
