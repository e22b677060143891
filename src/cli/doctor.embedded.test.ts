import { readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect } from 'vitest'
import { runCli } from '../../test/harness/cli.ts'
import { tempDataDir } from '../../test/harness/installation.ts'
import { needs } from '../../test/harness/needs.ts'
import { test } from '../../test/harness/server.ts'
import { tempDir } from '../../test/harness/temp-dir.ts'

const freshEnv = (more) => ({ TOKIBA_DATA_DIR: tempDataDir(), ...more })

describe('doctor', () => {
  const statuses = ({ checks }) => Object.fromEntries(checks.map(({ name, status }) => [name, status]))

  test('finds the sandbox and each language, and makes no data', async ({ skip }) => {
    needs(skip, 'gcc', 'g++', 'python3')
    const dataDir = tempDir()
    const ids = ['c', 'cpp', 'python', 'javascript', 'typescript']
    const env = { TOKIBA_DATA_DIR: dataDir, TOKIBA_LANGUAGES: ids.join() }
    const { status, json } = await runCli(['doctor', '--json'], { env })
    const working = ['database tokiba', 'sandbox', ...ids.map((id) => `language ${id}`)]
    expect(statuses(json)).toMatchObject(Object.fromEntries(working.map((name) => [name, 'ok'])))
    expect([status, readdirSync(dataDir)]).toEqual([0, []])
  })

  test('names a file of languages that cannot be used', async () => {
    const env = { TOKIBA_DATA_DIR: tempDir(), TOKIBA_LANGUAGE_DEFINITIONS: join(tempDir(), 'missing.yaml') }
    const { status, stdout } = await runCli(['doctor'], { env })
    expect([status, stdout]).toEqual([
      1,
      expect.stringMatching(/failed +languages +TOKIBA_LANGUAGE_DEF.*missing\.yaml/),
    ])
  })

  test('fails when the judge can run nothing, unless the judge is off', async ({ server }) => {
    const env = { ...server.env, TOKIBA_SANDBOX: 'landlock', PATH: '' }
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
