import { execFile } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { chownSync, realpathSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'
import pg from 'pg'
import { findProgram } from '../needs.ts'
import { serviceFolder, startService } from './service.ts'

/** PostgreSQL refuses to run as root. */
const OWNER = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : {}

const SETTINGS = [
  'listen_addresses=127.0.0.1',
  'unix_socket_directories=',
  'fsync=off',
  'max_connections=1000',
  'wal_keep_size=256MB',
  'wal_retrieve_retry_interval=200ms',
]
const WAIT_LIMIT_MS = 60_000

/** `fill(run, folder)` makes the folder `data`, with `run(program, args)`. */
async function startServer(password, fill) {
  const folder = serviceFolder('postgres')
  if (OWNER.uid) chownSync(folder, OWNER.uid, OWNER.gid)
  const program = realpathSync(findProgram('postgres'))
  const options = { ...OWNER, cwd: folder, env: { LC_ALL: 'C' } }
  await fill((name, args) => promisify(execFile)(join(dirname(program), name), args, options), folder)
  const service = await startService(folder, (port) => ({
    program,
    args: ['-D', 'data', '-p', port, ...SETTINGS.flatMap((setting) => ['-c', setting])],
    options,
    ready: /ready to accept (read-only )?connections/,
    stopSignal: 'SIGINT',
  }))
  return { ...service, password, url: `postgres://tokiba:${password}@127.0.0.1:${service.port}/postgres` }
}

/** A real PostgreSQL with a password. The caller stops it. */
export function startPostgres() {
  const password = randomBytes(12).toString('hex')
  return startServer(password, (run, folder) => {
    writeFileSync(join(folder, 'password'), password)
    // Text sorts by language here, as on most real servers, so a key that is not compared bytewise shows.
    const locale = ['--encoding=UTF8', '--locale-provider=icu', '--icu-locale=en-US']
    const login = ['-U', 'tokiba', '--auth=password', '--pwfile=password']
    return run('initdb', ['-D', 'data', ...login, '--no-sync', ...locale])
  })
}

async function untilTrue(url, condition) {
  for (const deadline = Date.now() + WAIT_LIMIT_MS; Date.now() < deadline; await sleep(25)) {
    if ((await runSql(url, `select ${condition} as holds`))[0].holds) return
  }
  throw new Error(`PostgreSQL never had ${condition}`)
}

async function configure(url, setting, value) {
  await runSql(url, `alter system set ${setting} = '${value}'`)
  await runSql(url, 'select pg_reload_conf()')
}

/**
 * A streaming standby of `primary`, which must be a server of the test's own. The caller stops it. With `isSynchronous`,
 * the primary commits only what this standby has received, and so waits while it is away.
 */
export async function startStandby(primary, { isSynchronous = false } = {}) {
  const name = `standby_${randomBytes(4).toString('hex')}`
  const source = ({ port, password }) =>
    `host=127.0.0.1 port=${port} user=tokiba password=${password} application_name=${name}`
  const server = await startServer(primary.password, async (run, folder) => {
    await run('pg_basebackup', ['-D', 'data', '-d', primary.url, '-R', '--checkpoint=fast', '--no-sync'])
    // Replaces the primary's own settings: once promoted, this server must not wait for the primary's standbys.
    writeFileSync(join(folder, 'data/postgresql.auto.conf'), `primary_conninfo = '${source(primary)}'\n`)
  })
  let upstream
  async function attach(next, options) {
    upstream = next
    const streams = `exists (select from pg_stat_replication where application_name = '${name}' and state = 'streaming'`
    await untilTrue(next.url, `${streams})`)
    if (!options.isSynchronous) return
    await configure(next.url, 'synchronous_standby_names', name)
    await untilTrue(next.url, `${streams} and sync_state = 'sync')`)
  }
  await attach(primary, { isSynchronous })

  return {
    ...server,
    /** Resolves once it takes writes. Ending the old primary is up to the caller. */
    async promote() {
      await runSql(server.url, 'select pg_promote(false)')
      await untilTrue(server.url, 'not pg_is_in_recovery()')
    },
    /** It goes on answering, and receiving changes, but applies none. */
    async pauseReplay() {
      await runSql(server.url, 'select pg_wal_replay_pause()')
      await untilTrue(server.url, `pg_get_wal_replay_pause_state() = 'paused'`)
    },
    resumeReplay: () => runSql(server.url, 'select pg_wal_replay_resume()'),
    /** Resolves once it shows all that its primary has committed so far. */
    async catchUp() {
      const [{ position }] = await runSql(upstream.url, 'select pg_current_wal_flush_lsn() as position')
      await untilTrue(server.url, `pg_last_wal_replay_lsn() >= '${position}'`)
    },
    /** Streams from another server, such as a standby that was promoted. */
    async follow(next, options = {}) {
      await configure(server.url, 'primary_conninfo', source(next))
      await attach(next, options)
    },
  }
}

/** `url`, with its schema, leading to these servers instead: one, or a list of hosts. */
export function urlAt(url, ...servers) {
  return url.replace(/@[^/]+/, `@${servers.map(({ port }) => `127.0.0.1:${port}`).join(',')}`)
}

/** Runs SQL on a connection of its own, and returns the rows. */
export async function runSql(url, text, values) {
  const client = new pg.Client(url)
  await client.connect()
  return (await client.query(text, values).finally(() => client.end())).rows
}

/** An empty schema, and the address that leads to it. On Citus a schema reaches the workers, and a database does not. */
export async function createSchema(serverUrl) {
  const name = `test_${randomBytes(8).toString('hex')}`
  await runSql(serverUrl, `create schema ${name}`)
  const url = new URL(serverUrl)
  url.searchParams.set('options', `-csearch_path=${name}`)
  return { name, url: url.href, drop: () => runSql(serverUrl, `drop schema ${name} cascade`) }
}
