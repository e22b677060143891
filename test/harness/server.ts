import { mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test as base, onTestFinished } from 'vitest'
import { startServer } from '../../src/app/server.ts'
import { readSettings } from '../../src/platform/config/settings.ts'
import { packagePath } from '../../src/platform/package.ts'
import { createLogger } from '../../src/platform/telemetry/logger.ts'
import { createClient, expectStatus, PASSWORD, personOf } from './client.ts'
import { createTestClock } from './clock.ts'
import { tempDir } from './temp-dir.ts'

/** An empty data folder, but for one cache that all tests share, so that the sandbox is compiled once. */
export function tempDataDir() {
  const dataDir = tempDir()
  const cache = packagePath('node_modules/.cache/tokiba-tests')
  mkdirSync(cache, { recursive: true })
  symlinkSync(cache, join(dataDir, 'cache'), 'junction')
  return dataDir
}

/** Starts the real server in this process, on a free port and its own data, until the current test ends. */
export async function startTestServer(settings = {}) {
  const env = { PATH: process.env.PATH, TOKIBA_PORT: '0', TOKIBA_DATA_DIR: tempDataDir(), ...settings }
  const clock = createTestClock()
  const logs = []
  let running

  async function start(changes) {
    const settings = readSettings(Object.assign(env, changes))
    const log = await createLogger(settings, { write: (line) => logs.push(JSON.parse(line)) })
    running = await startServer({ settings, clock, log })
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
      return running.app
    },
    env,
    dataDir: env.TOKIBA_DATA_DIR,
    clock,
    logs,
    guest,
    logIn,
    as: (headers) => createClient(origin, headers),
    async signUp(username, role = 'user') {
      await running.app.accounts.createUser({ username, role, password: PASSWORD, withApiKey: false })
      return logIn(username)
    },
    /** Resolves when no job is due or running. */
    drain: () => running.app.platform.jobs.drain(),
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
