import { runCli, startServeProcess, startWorkerProcess } from './cli.ts'
import { expectStatus, PASSWORD } from './client.ts'
import { newInstallation, onAnotherMachine } from './installation.ts'
import { writePackage } from './packages.ts'

/**
 * Two `serve` processes that judge nothing, started at once on an empty database. `startWorker` adds a process that
 * only judges. With an object store, no two of them share a folder.
 */
export async function startCluster(settings = {}) {
  const env = { ...(await newInstallation()), ...settings }
  const startServe = () => startServeProcess({ env: onAnotherMachine(env), args: ['--queues', 'all,-judge'] })
  const servers = await Promise.all([startServe(), startServe()])
  return {
    env,
    servers,
    startWorker: () => startWorkerProcess({ env: onAnotherMachine(env), args: ['--queues', 'judge'] }),
    /** Registers on the first server, and returns a client of that login for each server. */
    async signUp(username) {
      const session = expectStatus(await servers[0].guest.post('/auth/register', { username, password: PASSWORD }), 201)
      return servers.map((server) => ({ ...server.as({ authorization: `Bearer ${session.access_token}` }), session }))
    },
    async importProblem(changes) {
      return (await runCli(['judge', 'import', writePackage(changes), '--json'], { env })).json.problems[0]
    },
  }
}
