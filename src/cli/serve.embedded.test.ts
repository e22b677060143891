import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { runCli, startCli, startServeProcess } from '../../test/harness/cli.ts'
import { PASSWORD } from '../../test/harness/client.ts'
import { tempDataDir } from '../../test/harness/installation.ts'
import { tempDir } from '../../test/harness/temp-dir.ts'

const freshEnv = (more) => ({ TOKIBA_DATA_DIR: tempDataDir(), ...more })

test.for([
  [[]],
  [['nonsense']],
  [['worker', '--queues', 'fax']],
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

test('a worker with no queue to work on says so', async () => {
  const result = await runCli(['worker', '--queues', 'judge'], { env: freshEnv({ TOKIBA_MODULES: 'links' }) })
  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('nothing to do') })
})
