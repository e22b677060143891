import { execFile } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { chownSync, realpathSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { promisify } from 'node:util'
import pg from 'pg'
import { findProgram } from '../needs.ts'
import { serviceFolder, startService } from './service.ts'

/** PostgreSQL refuses to run as root. */
const OWNER = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : {}

/** A real PostgreSQL with a password. The caller stops it. */
export async function startPostgres() {
  const folder = serviceFolder('postgres')
  if (OWNER.uid) chownSync(folder, OWNER.uid, OWNER.gid)
  const program = realpathSync(findProgram('postgres'))
  const options = { ...OWNER, cwd: folder, env: { LC_ALL: 'C' } }
  const password = randomBytes(12).toString('hex')
  writeFileSync(join(folder, 'password'), password)
  // Text sorts by language here, as on most real servers, so a key that is not compared bytewise shows.
  const locale = ['--encoding=UTF8', '--locale-provider=icu', '--icu-locale=en-US']
  const initdb = ['-D', 'data', '-U', 'tokiba', '--auth=password', '--pwfile=password', '--no-sync', ...locale]
  await promisify(execFile)(join(dirname(program), 'initdb'), initdb, options)
  const settings = ['listen_addresses=127.0.0.1', 'unix_socket_directories=', 'fsync=off', 'max_connections=1000']
  const service = await startService(folder, (port) => ({
    program,
    args: ['-D', 'data', '-p', port, ...settings.flatMap((setting) => ['-c', setting])],
    options,
    ready: /ready to accept connections/,
    stopSignal: 'SIGINT',
  }))
  return { ...service, url: `postgres://tokiba:${password}@127.0.0.1:${service.port}/postgres` }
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
