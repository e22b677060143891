import { randomBytes } from 'node:crypto'
import { findProgram } from '../needs.ts'
import { serviceFolder, startService } from './service.ts'

/** A real Redis with a password, which keeps nothing on disk. The caller stops it. */
export async function startRedis() {
  const folder = serviceFolder('redis')
  const password = randomBytes(12).toString('hex')
  const service = await startService(folder, (port) => ({
    program: findProgram('redis-server'),
    args: ['--bind', '127.0.0.1', '--port', port, '--dir', folder, '--save', '', '--requirepass', password],
    ready: /Ready to accept connections/,
  }))
  return { ...service, url: `redis://:${password}@127.0.0.1:${service.port}` }
}
