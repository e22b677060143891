import { existsSync } from 'node:fs'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { expect } from 'vitest'
import { runCli } from '../../test/harness/cli.ts'
import { newInstallation } from '../../test/harness/installation.ts'
import { needs } from '../../test/harness/needs.ts'
import { startTestServer, test } from '../../test/harness/server.ts'
import { tempDir } from '../../test/harness/temp-dir.ts'

const WEB_ONLY = { TOKIBA_QUEUES: 'all,-judge', PATH: '' }

async function doctor(env) {
  const { status, json } = await runCli(['doctor', '--json'], { env })
  return {
    status,
    ...Object.fromEntries(json.checks.map(({ name, status, detail }) => [name, `${status}: ${detail}`])),
  }
}

test('before the first start, it finds no process, and leaves everything for that start', async () => {
  const env = {
    ...(await newInstallation({ isSharded: false })),
    ...WEB_ONLY,
    TOKIBA_DATA_DIR: join(tempDir(), 'data'),
  }
  const first = await doctor(env)
  expect(first).toMatchObject({
    status: 0,
    processes: 'ok: none is running',
    languages: expect.stringMatching(/^warning/),
  })
  expect(first['database tokiba']).toMatch(/first start|migrations to run/)
  expect(await doctor(env)).toEqual(first)
  expect(existsSync(env.TOKIBA_DATA_DIR)).toBe(false)
})

test('it warns of each queue of a running module that nobody works on', async () => {
  const server = await startTestServer({ TOKIBA_QUEUES: 'none', TOKIBA_MODULES: 'judge' })
  const found = await doctor(server.env)
  expect(found).toMatchObject({ status: 0, process: expect.stringMatching(/^ok: serve .* queues: none$/) })
  expect(Object.keys(found).filter((name) => name.startsWith('queue'))).toEqual(['queue default', 'queue judge'])
})

test("a machine with no compiler reports the workers' languages, and fails if they have none", async ({
  server,
  skip,
}) => {
  needs(skip, 'gcc')
  await server.app.modules.judge.examineHost()
  const found = await doctor({ ...server.env, ...WEB_ONLY })
  expect(found).toMatchObject({ status: 0, 'language javascript': expect.stringMatching(/^ok: .* on 1 of \d workers/) })
  expect(found).not.toHaveProperty('sandbox')

  await server.restart({ TOKIBA_SANDBOX: 'landlock', PATH: '' })
  await server.app.modules.judge.examineHost()
  expect(await doctor({ ...server.env, ...WEB_ONLY })).toMatchObject({
    status: 1,
    'language javascript': expect.stringMatching(/^failed: No worker has it.*C compiler/),
  })
})

test('with the database out of reach, it says so once and still tests this machine', async () => {
  const dead = createServer((socket) => socket.destroy())
  await new Promise((resolve) => dead.listen(0, '127.0.0.1', resolve))
  const TOKIBA_DATABASE_URL = `postgres://ann:hunter2@127.0.0.1:${dead.address().port}/tokiba`
  const env = { TOKIBA_DATA_DIR: tempDir(), TOKIBA_DATABASE_URL, TOKIBA_SANDBOX: 'portable' }
  const found = await doctor(env).finally(() => dead.close())
  expect(found).toMatchObject({
    status: 1,
    'database tokiba': expect.stringMatching(/^failed/),
    processes: 'warning: unknown: the database cannot be read',
    mode: expect.stringMatching(/^warning.*TOKIBA_SANDBOX/),
    sandbox: 'ok: portable',
    'language javascript': 'ok: QuickJS',
  })
  expect(JSON.stringify(found)).not.toContain('hunter2')
})
