import { hash } from '@node-rs/argon2'
import { test as base, onTestFinished } from 'vitest'
import { insertCredential } from '../../src/modules/accounts/users/store.ts'
import { createClient, expectStatus, PASSWORD, personOf } from './client.ts'
import { createTestClock } from './clock.ts'
import { newInstallation, onAnotherMachine } from './installation.ts'
import { startInstances } from './instances.ts'

/** At its real cost, hashing would take a fifth of the tests' time. Registering through the API still pays it. */
const CHEAP_HASH = { memoryCost: 64, timeCost: 1, parallelism: 1 }

/**
 * Starts the real server in this process, on a free port and its own data, until the current test ends. In the scaled
 * profile it is two instances that take the requests in turn.
 */
export async function startTestServer(settings = {}) {
  const installation = await newInstallation({ mayHaveTables: true })
  const env = { PATH: process.env.PATH, TOKIBA_PORT: '0', ...installation, ...settings }
  const { TOKIBA_DATA_DIR } = onAnotherMachine(env)
  const clock = createTestClock()
  const logs = []
  let running

  async function start(changes) {
    Object.assign(env, changes)
    running = await startInstances(env.TOKIBA_REDIS_URL ? [env, { ...env, TOKIBA_DATA_DIR }] : [env], clock, logs)
  }

  async function stop() {
    const stopping = running?.close()
    running = undefined
    await stopping
  }

  await start()
  const origin = () => `http://127.0.0.1:${running.port}`
  const guest = createClient(origin)
  const logIn = async (username, password = PASSWORD) =>
    personOf(origin, expectStatus(await guest.post('/auth/login', { username, password }), 200), password)

  onTestFinished(async ({ task }) => {
    await stop()
    if (task.result?.state === 'fail') for (const line of logs) if (line.level === 'error') console.error(line)
  })

  return {
    get url() {
      return origin()
    },
    /** The inside, for what no route can arrange or show. */
    get app() {
      return running.apps[0]
    },
    /** Every instance, for changing what lives in a process. */
    get apps() {
      return running.apps
    },
    /** The settings, with which a command reaches the same installation. */
    env,
    dataDir: env.TOKIBA_DATA_DIR,
    clock,
    logs,
    guest,
    logIn,
    as: (headers) => createClient(origin, headers),
    async signUp(username, role = 'user') {
      const [{ accounts, platform }] = running.apps
      const { user } = await accounts.createUser({ username, role, withApiKey: false })
      const credential = { kind: 'password', identifier: user.id, user_id: user.id }
      const secret_hash = await hash(PASSWORD, CHEAP_HASH)
      await platform.db.transaction((tx) => insertCredential(tx, { ...credential, secret_hash }))
      return logIn(username)
    },
    /** Resolves when no job is due or running. */
    drain: () => running.apps[0].platform.jobs.drain(),
    stopJobs: () => Promise.all(running.apps.map(({ platform }) => platform.jobs.stop())),
    /** Resolves once every redirect so far is in the click counts. */
    async flushClicks() {
      for (const { modules } of running.apps) await modules.links.flushClicks()
    },
    /** Each line of /metrics by its name and labels, summed over the instances as a monitor would. */
    async metrics(admin) {
      const sums = {}
      for (const _ of running.apps) {
        const lines = expectStatus(await admin.get('//metrics'), 200).matchAll(/^(\w.*) (\S+)$/gm)
        for (const [, name, value] of lines) sums[name] = (sums[name] ?? 0) + Number(value)
      }
      return sums
    },
    stop,
    /** Starts again on the same data, with these settings changed. Clients follow it to its new port. */
    async restart(changes = {}) {
      await stop()
      await start(changes)
    },
  }
}

/** `test`, with a `server` in its context that has the default settings. */
export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's needs from this pattern
  server: async ({}, use) => use(await startTestServer()),
})
