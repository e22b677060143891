import { execFile } from 'node:child_process'
import { chownSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { createConnection } from 'mysql2/promise'
import { findProgram } from '../needs.ts'
import { serviceFolder, startService } from './service.ts'

/** MariaDB refuses to run as root. */
const OWNER = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : {}

/** A real MariaDB, and a connection to it that may do anything. The caller stops it. */
export async function startMariadb() {
  const folder = serviceFolder('mariadb')
  if (OWNER.uid) chownSync(folder, OWNER.uid, OWNER.gid)
  const options = { ...OWNER, cwd: folder, env: { PATH: process.env.PATH, LC_ALL: 'C' } }
  const socketPath = join(folder, 'socket')
  const settings = [
    '--no-defaults',
    `--datadir=${join(folder, 'data')}`,
    '--skip-name-resolve',
    '--innodb-log-file-size=8M',
    '--innodb-flush-log-at-trx-commit=0',
  ]
  const install = [...settings, '--auth-root-authentication-method=normal', '--skip-test-db']
  await promisify(execFile)(findProgram('mariadb-install-db'), install, options)
  const service = await startService(folder, (port) => ({
    program: findProgram('mariadbd'),
    args: [...settings, '--bind-address=127.0.0.1', `--port=${port}`, `--socket=${socketPath}`],
    options,
    ready: /ready for connections/,
  }))
  const root = await createConnection({ socketPath, user: 'root', charset: 'utf8mb4', multipleStatements: true })
  // Only the socket lets root in, so no other user of the machine finds an open door on the port.
  await root.query("drop user if exists root@'127.0.0.1', root@'::1'")
  return { port: service.port, root, stop: () => root.end().finally(service.stop) }
}
