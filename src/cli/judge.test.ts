import { chmodSync, existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect } from 'vitest'
import { runCli } from '../../test/harness/cli.ts'
import { tempDataDir } from '../../test/harness/installation.ts'
import { RIGHT, WRONG } from '../../test/harness/judge.ts'
import { needs } from '../../test/harness/needs.ts'
import { writePackage, zipFolder } from '../../test/harness/packages.ts'
import { test } from '../../test/harness/server.ts'
import { tempDir } from '../../test/harness/temp-dir.ts'

function writeSource(name, text) {
  const path = join(tempDir(), name)
  writeFileSync(path, text)
  return path
}

describe('judge run', () => {
  const run = (...args) => runCli(['judge', 'run', ...args], { env: { TOKIBA_DATA_DIR: tempDataDir() } })

  test('prints one JSON value or a table, and exits with 0 whatever the verdict', async ({ skip }) => {
    needs(skip, 'gcc')
    const accepted = await run(await zipFolder(writePackage()), writeSource('a.js', RIGHT), '--json')
    expect(accepted).toMatchObject({ status: 0, json: { verdict: 'AC', score: 100 } })
    expect(accepted.json.tests.map(({ name }) => name)).toEqual(['sample/1', 'secret/1', 'secret/2'])
    expect(accepted.json.memory_kb).toBeGreaterThan(0)
    expect(accepted.stderr).toContain('Compiling')

    const wrong = await run(writePackage(), writeSource('a.txt', WRONG), '--language', 'javascript')
    expect(wrong.status).toBe(0)
    expect(wrong.stdout).toMatch(/^sample\/1 +WA +\d+ ms/m)
  })

  test('a wrong call exits with 2 and a wrong file with 1, each with its cause', async () => {
    const source = writeSource('a.js', RIGHT)
    const failure = (status, cause) => ({ status, stdout: '', stderr: expect.stringContaining(cause) })
    expect(await run(writePackage(), writeSource('a.txt', RIGHT))).toMatchObject(failure(2, '--language'))
    expect(await run(writePackage(), source, '--language', 'cobol')).toMatchObject(failure(2, 'javascript'))
    expect(await run(writePackage(), 'missing.js', '--json')).toMatchObject(failure(1, 'missing.js'))
    expect(await run(writePackage({ 'data/secret/2.ans': null }), source)).toMatchObject(failure(1, 'secret/2.'))
  })

  test("keeps its cache with the user, and writes nothing in a package's own data folder", async ({ skip }) => {
    needs(skip, 'gcc')
    const [folder, home] = [writePackage(), tempDir()]
    const args = ['judge', 'run', '.', 'submissions/accepted/double.js', '--json']
    expect((await runCli(args, { cwd: folder, env: { HOME: home } })).json.verdict).toBe('AC')
    expect(readdirSync(join(folder, 'data')).toSorted()).toEqual(['sample', 'secret'])
    expect(readdirSync(join(home, '.cache', 'tokiba'))).not.toEqual([])
  })

  test('makes no data folder, and shuns a cache that others can change', async ({ skip }) => {
    needs(skip, 'gcc')
    const home = tempDir()
    const shared = join(home, '.cache', 'tokiba')
    mkdirSync(shared, { recursive: true })
    chmodSync(shared, 0o777)
    const env = { HOME: home, TOKIBA_DATA_DIR: join(home, 'data') }
    const { json } = await runCli(['judge', 'run', writePackage(), writeSource('a.js', RIGHT), '--json'], { env })
    expect(json.verdict).toBe('AC')
    expect(readdirSync(shared)).toEqual([])
    expect(existsSync(env.TOKIBA_DATA_DIR)).toBe(false)
  })
})

describe('judge import', () => {
  test('works beside the server and with no compiler, and is public unless told otherwise', async ({ server }) => {
    const env = { ...server.env, PATH: '' }
    const { json } = await runCli(['judge', 'import', writePackage(), '--json'], { env })
    expect(json.problems).toMatchObject([{ slug: 'doubling', title: 'Doubling' }])
    expect((await server.guest.get(`/problems/${json.problems[0].id}`)).status).toBe(200)

    const exam = writePackage({ 'attachments/tool.py': '' }, 'exam')
    const { stdout } = await runCli(['judge', 'import', exam, '--hidden'], { env })
    expect(stdout).toMatch(/Imported Doubling \(hidden\).*\n.*attachments/)
    expect((await server.guest.get('/problems/exam')).status).toBe(404)
  })

  test('leaves the time limit to a worker when only QuickJS could time the solutions', async ({ server }) => {
    const untimed = writePackage({ 'problem.yaml': 'name: Doubling' })
    const { json } = await runCli(['judge', 'import', untimed, '--json'], { env: { ...server.env, PATH: '' } })
    expect(json.problems[0].notes.at(-1)).toMatch(/^The time limit is 2 s until a worker/)
  })

  test('says so when the judge is off', async () => {
    const env = { TOKIBA_DATA_DIR: tempDir(), TOKIBA_MODULES: 'links' }
    const { status, stderr } = await runCli(['judge', 'import', writePackage()], { env })
    expect([status, stderr]).toEqual([1, expect.stringContaining('TOKIBA_MODULES')])
  })
})
