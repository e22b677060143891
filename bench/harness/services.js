import { execFile } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { existsSync, readdirSync, realpathSync } from 'node:fs'
import { chmod, chown, mkdir, readFile, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { promisify } from 'node:util'
import { findProgram, freePort, startProcess, tempFolder } from './processes.js'

/** PostgreSQL refuses to run as root. */
const OWNER = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : {}
/** Debian keeps the server's programs off the PATH. */
const DEBIAN = '/usr/lib/postgresql'
const PORT_TRIES = 5

const POSTGRES_SETTINGS = [
  'listen_addresses=127.0.0.1',
  'unix_socket_directories=',
  'fsync=on',
  'synchronous_commit=on',
  'shared_buffers=512MB',
  'max_wal_size=4GB',
]

const newPassword = () => randomBytes(12).toString('hex')

/** Another process may take a port between its choice and its use. */
export async function onFreePort(start) {
  for (let attempt = 1; ; attempt++) {
    const port = await freePort()
    try {
      return { ...(await start(port)), port }
    } catch (error) {
      if (attempt === PORT_TRIES || !/address already in use/i.test(error.message)) throw error
    }
  }
}

function findPostgres() {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => b - a) : []
  return realpathSync(findProgram('postgres', ...versions.map((version) => join(DEBIAN, version, 'bin/postgres'))))
}

/** A PostgreSQL that syncs every commit. Its files are in `parent`, where it finds those of an earlier start. */
export async function startPostgres(parent) {
  const [program, folder] = [findPostgres(), join(parent, 'postgres')]
  const options = { ...OWNER, cwd: folder, env: { LC_ALL: 'C' } }
  await chmod(parent, 0o711)
  if (!existsSync(folder)) {
    await mkdir(folder, { mode: 0o700 })
    if (OWNER.uid) await chown(folder, OWNER.uid, OWNER.gid)
    await writeFile(join(folder, 'password'), newPassword())
    // Text sorts by language, as on most real servers.
    const locale = ['--encoding=UTF8', '--locale-provider=icu', '--icu-locale=en-US']
    const args = ['-D', 'data', '-U', 'tokiba', '--auth=password', '--pwfile=password', '--no-sync', ...locale]
    await promisify(execFile)(join(dirname(program), 'initdb'), args, options)
  }
  const args = ['-D', 'data', ...POSTGRES_SETTINGS.flatMap((setting) => ['-c', setting])]
  const how = { ...options, ready: /ready to accept connections/, stopSignal: 'SIGINT' }
  const { port, stop } = await onFreePort((each) => startProcess(program, [...args, '-p', each], how))
  const password = await readFile(join(folder, 'password'), 'utf8')
  return { url: `postgres://tokiba:${password}@127.0.0.1:${port}/postgres`, stop }
}

/** An empty Redis that logs every write to disk, and syncs the log once a second. */
export async function startRedis() {
  const [program, password] = [findProgram('redis-server', 'valkey-server'), newPassword()]
  const args = [
    ...['--bind', '127.0.0.1', '--dir', await tempFolder(), '--requirepass', password],
    ...['--save', '', '--appendonly', 'yes', '--appendfsync', 'everysec'],
  ]
  const how = { ready: /Ready to accept connections/ }
  const { port, stop } = await onFreePort((each) => startProcess(program, [...args, '--port', each], how))
  return { url: `redis://:${password}@127.0.0.1:${port}`, stop }
}
