import { existsSync, readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect } from 'vitest'
import { runCli, startCli, startServeProcess } from '../../test/harness/cli.ts'
import { PASSWORD } from '../../test/harness/client.ts'
import { tempDataDir } from '../../test/harness/installation.ts'
import { needs } from '../../test/harness/needs.ts'
import { test } from '../../test/harness/server.ts'
import { tempDir } from '../../test/harness/temp-dir.ts'

const freshEnv = (more) => ({ TOKIBA_DATA_DIR: tempDataDir(), ...more })
const besides = (server) => ({ TOKIBA_DATA_DIR: server.dataDir })

test.for([
  [[]],
  [['nonsense']],
  [['user', 'create']],
  [['user', 'create', 'me']],
  [['user', 'create', 'ann', '--role', 'king']],
])('wrong usage exits with 2: %j', async ([args]) => {
  expect(await runCli(args, { env: freshEnv() })).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(/./),
  })
})

describe('serve', () => {
  test('prints the set-up link outside its JSON log until there is an admin, and stops cleanly', async () => {
    const env = freshEnv()
    const first = await startServeProcess({ env })
    const invitation = (await first.setupLink()).split('#')[1]
    const admin = await first.guest.post('/auth/register', { username: 'ann', password: PASSWORD, invitation })
    expect(admin.body.user.role).toBe('admin')
    const stream = await first.as({ authorization: `Bearer ${admin.body.access_token}` }).live('a:1')
    const { status, stdout } = await first.stop()
    await stream.ended
    expect(status).toBe(0)
    expect(stdout).not.toContain(invitation)
    expect(
      stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line).msg),
    ).toContain('Tokiba has stopped')
    expect(await (await startServeProcess({ env })).stop('SIGINT')).toMatchObject({ status: 0, stderr: '' })
  })

  test('refuses a second process on its data, and a taken port, in one line each', async () => {
    const env = freshEnv()
    const first = await startServeProcess({ env })
    for (const command of ['serve', 'worker']) {
      const second = await runCli([command], { env: { ...env, TOKIBA_PORT: '0' } })
      expect(second).toMatchObject({
        status: 1,
        stderr: expect.stringMatching(/^tokiba: Another Tokiba is running .*\n$/),
      })
    }
    const samePort = await runCli(['serve'], { env: freshEnv({ TOKIBA_PORT: new URL(first.url).port }) })
    expect(samePort).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^tokiba: Cannot listen .*TOKIBA_PORT.*\n$/),
    })
  })

  test('with a wrong setting names it and makes nothing', async () => {
    const dataDir = join(tempDir(), 'data')
    const result = await runCli(['serve'], { env: { TOKIBA_DATA_DIR: dataDir, TOKIBA_PORT: 'eighty' } })
    expect(result).toMatchObject({ status: 1, stderr: 'tokiba: TOKIBA_PORT must be a whole number from 0 to 65535\n' })
    expect(existsSync(dataDir)).toBe(false)
  })
})

test('worker starts on its own and stops cleanly', async () => {
  const { child, output, exited } = startCli(['worker'], { env: freshEnv() })
  await expect.poll(() => output.stdout).toContain('The worker is ready')
  child.kill('SIGTERM')
  expect((await exited).status).toBe(0)
})

describe('user create', () => {
  test('gives a key that the running server accepts', async ({ server }) => {
    const args = ['user', 'create', 'bot', '--role', 'admin', '--api-key', '--json']
    const { json } = await runCli(args, { env: besides(server) })
    const me = await server.as({ 'x-api-key': json.api_key }).get('/me')
    expect(me.body).toMatchObject({ id: json.id, username: json.username, role: 'admin', has_password: false })
    expect(await runCli(args, { env: besides(server) })).toMatchObject({
      status: 1,
      stdout: '',
      stderr: 'tokiba: The username bot is taken\n',
    })
  })

  test('reads a password from standard input, and refuses a short or missing one', async ({ server }) => {
    const create = (input) => runCli(['user', 'create', 'ann'], { env: besides(server), input })
    expect(await create('')).toMatchObject({ status: 1, stderr: expect.stringContaining('No password') })
    expect(await create('short\n')).toMatchObject({ status: 1, stderr: expect.stringContaining('at least 8') })
    expect((await create(`${PASSWORD}\r\n`)).status).toBe(0)
    expect((await server.logIn('ann')).username).toBe('ann')
  })
})

test("demo adds its samples once, under no account that can be entered and none of anyone's", async ({ server }) => {
  const namesake = await server.signUp('sample-fox')
  expect((await server.guest.get('/site')).body.is_empty).toBe(true)
  const { added } = (await runCli(['demo', '--json'], { env: besides(server) })).json
  expect(Object.keys(added).filter((kind) => added[kind] > 0)).toEqual(['problems', 'posts', 'links'])
  expect((await runCli(['demo', '--json'], { env: besides(server) })).json.added).toEqual({
    problems: 0,
    posts: 0,
    links: 0,
  })
  expect((await server.guest.get('/site')).body).toMatchObject({ is_empty: false, needs_setup: true })
  expect((await namesake.get('/feed?order=latest')).body.items).toEqual([])
  const { primary } = server.app.platform.db
  const secrets = await primary
    .selectFrom('credentials')
    .select('user_id')
    .where('secret_hash', 'is not', null)
    .execute()
  expect(secrets.map((row) => row.user_id)).toEqual([namesake.id])
  expect(await primary.selectFrom('api_keys').selectAll().execute()).toEqual([])
})

describe('doctor', () => {
  const statuses = ({ checks }) => Object.fromEntries(checks.map(({ name, status }) => [name, status]))

  test('finds the sandbox and each language, and makes no data', async ({ skip }) => {
    needs(skip, 'gcc', 'g++', 'python3')
    const dataDir = tempDir()
    const { status, json } = await runCli(['doctor', '--json'], { env: { TOKIBA_DATA_DIR: dataDir } })
    const working = [
      'database tokiba',
      'sandbox',
      ...['c', 'cpp', 'python', 'javascript'].map((id) => `language ${id}`),
    ]
    expect(statuses(json)).toMatchObject(Object.fromEntries(working.map((name) => [name, 'ok'])))
    expect([status, readdirSync(dataDir)]).toEqual([0, []])
  })

  test('fails when the judge can run nothing, unless the judge is off', async ({ server }) => {
    const env = { ...besides(server), TOKIBA_SANDBOX: 'portable' }
    const judging = await runCli(['doctor', '--json'], { env })
    expect([judging.status, statuses(judging.json)['language c']]).toEqual([1, 'failed'])
    const { status, stdout } = await runCli(['doctor'], { env: { ...env, TOKIBA_MODULES: 'links' } })
    expect([status, stdout]).toEqual([0, expect.stringMatching(/ok +database tokiba +SQLite; intact and up to date/)])
    expect(stdout).not.toContain('sandbox')
  })

  test('names a database that cannot be used', async () => {
    const env = freshEnv({ TOKIBA_MODULES: 'links' })
    writeFileSync(join(env.TOKIBA_DATA_DIR, 'clicks.db'), 'something else entirely')
    const { status, json } = await runCli(['doctor', '--json'], { env })
    expect([status, statuses(json)]).toMatchObject([1, { 'database tokiba': 'ok', 'database clicks': 'failed' }])
  })
})
