import { execFile } from 'node:child_process'
import { existsSync } from 'node:fs'
import { mkdir, open, readFile, rename, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { storedSecret } from '../../dist/platform/config/secret.js'
import { connect } from './database.js'
import { startNode, tempFolder } from './processes.js'
import { startPostgres, startRedis } from './services.js'

export const BIN = fileURLToPath(new URL('../../bin/tokiba.js', import.meta.url))
const REQUEST_LIMIT_MS = 60_000
const FACTS = 'facts.json'

const exec = promisify(execFile)
/** Node's own copying would lose the owner of PostgreSQL's files. */
const copy = (from, to) => exec('cp', ['-a', `${from}/.`, to])

/** The real `tokiba serve`, with default settings but these. */
function serve(settings, profile) {
  const env = { TOKIBA_PORT: '0', ...settings }
  return startNode([BIN, 'serve'], { env, profile, ready: /"port":(\d+).*Tokiba is ready/ })
}

function apiOf(port, apiKey) {
  return async (method, path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}/api/v1${path}`, {
      method,
      headers: { 'x-api-key': apiKey, ...(body !== undefined && { 'content-type': 'application/json' }) },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(REQUEST_LIMIT_MS),
    })
    const text = await response.text()
    if (!response.ok) throw new Error(`${method} ${path} answered ${response.status}: ${text}`)
    return text && JSON.parse(text)
  }
}

/** All that an installation stores is in one folder, so a copy of the folder is a copy of the installation. */
async function openFolder(folder, { scaled, profile }, given) {
  const dataDir = join(folder, 'data')
  await mkdir(dataDir, { recursive: true, mode: 0o700 })
  const secret = storedSecret(dataDir)
  const [postgres, redis] = scaled ? [await startPostgres(folder), await startRedis()] : []
  const services = scaled && { TOKIBA_DATABASE_URL: postgres.url, TOKIBA_REDIS_URL: redis.url, TOKIBA_SECRET: secret }
  const settings = { TOKIBA_DATA_DIR: dataDir, ...services, ...given }
  const location = scaled
    ? { engine: 'postgres', url: postgres.url, connections: 2 }
    : { engine: 'sqlite', path: join(dataDir, 'tokiba.db') }
  const stopServices = () => Promise.all([postgres?.stop(), redis?.stop()])
  const installation = {
    ...{ dataDir, secret, settings, location, stopServices },
    connect: () => connect(location),
    command: async (...args) =>
      (await exec(process.execPath, [BIN, ...args], { env: { PATH: process.env.PATH, ...settings } })).stdout,
    async serve(more) {
      const server = await serve({ ...settings, ...more }, profile)
      return { ...server, api: apiOf(server.port, installation.admin.apiKey) }
    },
    remove: () => stopServices().then(() => rm(folder, { recursive: true })),
  }
  return installation
}

/** Or the first rounds would wait for the disk to take the seed. */
async function settle({ location }, isNew) {
  if (location.engine === 'sqlite') {
    const file = await open(location.path, 'r+')
    return file.sync().finally(() => file.close())
  }
  if (!isNew) return
  const db = await connect(location)
  for (const statement of ['vacuum analyze', 'checkpoint']) await db.query(statement)
  await db.close()
}

async function fill(installation, seed) {
  const created = await installation.command('user', 'create', 'bench', '--role', 'admin', '--api-key', '--json')
  const { id, api_key } = JSON.parse(created)
  installation.admin = { id, apiKey: api_key }
  if (!seed) return installation
  installation.seeded = await seed(installation)
  await settle(installation, true)
  return installation
}

async function seedInto(kept, options, settings, seed) {
  const folder = await tempFolder()
  const { admin, seeded, stopServices, remove } = await fill(await openFolder(folder, options, settings), seed)
  await stopServices()
  await writeFile(join(folder, FACTS), JSON.stringify({ admin, seeded }))
  await rm(`${kept}.part`, { recursive: true, force: true })
  await mkdir(`${kept}.part`, { recursive: true })
  await copy(folder, `${kept}.part`)
  await rename(`${kept}.part`, kept)
  await remove()
}

/**
 * A new installation with its tables and an admin: on SQLite, or with `options.scaled` on a PostgreSQL and a Redis of
 * its own. `seed(installation)` fills it, closes what it opened, and may resolve to plain data, which becomes `seeded`.
 * With `options.keep` and a `name`, the seed runs only once, and every installation is a copy of its result.
 *
 * It has `settings` for any process, `dataDir`, `secret`, `admin: {id, apiKey}` and the database's `location`.
 * `serve(moreSettings)` starts a server, whose `api(method, path, body)` calls it as the admin. `command(...args)` gives
 * a command's output. `connect()` opens the database. `remove()` frees its disk before `stopAll` would.
 */
export async function install(options, settings = {}, { name, seed } = {}) {
  const { keep, scale, scaled } = options
  const folder = await tempFolder()
  if (!keep || !name) return fill(await openFolder(folder, options, settings), seed)
  const kept = join(keep, `${name}-${scale}${scaled ? '-scaled' : ''}`)
  if (!existsSync(kept)) await seedInto(kept, options, settings, seed)
  await copy(kept, folder)
  const installation = await openFolder(folder, options, settings)
  await settle(installation, false)
  return Object.assign(installation, JSON.parse(await readFile(join(folder, FACTS), 'utf8')))
}
