import { describe, expect } from 'vitest'
import { runCli } from '../../test/harness/cli.ts'
import { tempDataDir } from '../../test/harness/installation.ts'
import { packageForm, RIGHT, uploadProblem, WRONG } from '../../test/harness/judge.ts'
import { needs } from '../../test/harness/needs.ts'
import { writePackage } from '../../test/harness/packages.ts'
import { test } from '../../test/harness/server.ts'

const judge = (...args) => runCli(['judge', ...args], { env: { TOKIBA_DATA_DIR: tempDataDir() } })

/** Its steps are so wide that the limit is 40 s however loaded the machine is. */
const UNTIMED = { 'problem.yaml': 'limits: {time_multiplier: 1, time_resolution: 40}' }

describe('judge verify', () => {
  test('gives each solution an outcome, and exits with 1 on a mismatch', async ({ skip }) => {
    needs(skip, 'gcc')
    const folder = writePackage({
      'submissions/accepted/double.hs': '',
      'submissions/accepted/old.py': '#!/usr/bin/env python2\nprint 4\n',
      'submissions/accepted/parts/a.c': '',
      'submissions/accepted/parts/b.c': '',
      'submissions/wrong_answer/five.js': WRONG,
      'submissions/wrong_answer/later.js': `if (require('fs').readFileSync(0, 'utf8') > 9) throw 1\n${WRONG}`,
    })
    const { status, json, stderr } = await judge('verify', folder, '--json', '--time-limit', '20')
    expect(
      json.solutions.map(({ path, expected, verdict, outcome, reason }) => [path, expected, verdict, outcome, reason]),
    ).toEqual([
      ['submissions/accepted/double.hs', 'AC', null, 'skipped', 'The judge has no language for .hs files.'],
      ['submissions/accepted/double.js', 'AC', 'AC', 'match', null],
      [
        'submissions/accepted/old.py',
        'AC',
        null,
        'skipped',
        'python2 cannot be judged here. There is no such language.',
      ],
      ['submissions/accepted/parts', 'AC', null, 'skipped', 'It has 2 files, and a submission is one file.'],
      ['submissions/wrong_answer/five.js', 'WA', 'WA', 'match', null],
      [
        'submissions/wrong_answer/later.js',
        'WA',
        'WA',
        'mismatch',
        'Test secret/2 is RE, but may only be AC or WA or PE.',
      ],
    ])
    expect(status).toBe(1)
    expect(stderr).toContain('Judging 3 of 3: submissions/wrong_answer/later.js')
  })

  test('times the solutions first, and prints a table', async ({ skip }) => {
    needs(skip, 'gcc')
    const { status, stdout, stderr } = await judge('verify', writePackage(UNTIMED))
    expect(stderr).toMatch(/The time limit is 40 s: submissions\/accepted\/double.js took \d+ ms/)
    expect(stdout).toMatch(/double.js +AC +AC +100 +\d+ ms +match\n\n1 matched, 0 mismatched, 0 skipped/)
    expect(status).toBe(0)
  })
})

describe('a time limit that the package leaves to its solutions', () => {
  test('is not taken from a wrong solution', async ({ skip }) => {
    needs(skip, 'gcc')
    const folder = writePackage({ ...UNTIMED, 'submissions/accepted/double.js': WRONG, 'mine.js': RIGHT })
    const { stderr } = await judge('run', folder, `${folder}/mine.js`)
    expect(stderr).toContain('No solution that sets the time limit passes its tests here, so 2 s is used.')
  })

  test('is set by the import command, once', async ({ server, skip }) => {
    needs(skip, 'gcc')
    const run = () => runCli(['judge', 'import', writePackage(UNTIMED), '--json'], { env: server.env })
    const [first] = (await run()).json.problems
    expect(first.notes).toContainEqual(expect.stringContaining('The time limit is 40 s'))
    expect((await server.guest.get(`/problems/${first.id}`)).body).toMatchObject({ time_limit_ms: 40_000, version: 1 })
    const again = await run()
    expect(again.json.problems).toMatchObject([{ id: first.id, is_new: false }])
    expect(again.stderr).not.toContain('Timing')
  })

  test('is left to a worker by a machine that does not judge', async () => {
    const env = { TOKIBA_DATA_DIR: tempDataDir(), TOKIBA_QUEUES: 'all,-judge' }
    const { json, stderr } = await runCli(['judge', 'import', writePackage(UNTIMED), '--json'], { env })
    expect(json.problems[0].notes).toContainEqual(expect.stringContaining('until a worker has timed'))
    expect(stderr).not.toContain('Timing')
  })

  test('is set by a worker after an upload, in a new version of the same problem', async ({ server, skip }) => {
    needs(skip, 'gcc')
    const ann = await server.signUp('ann', 'setter')
    const { id, notes } = await uploadProblem(ann, UNTIMED)
    expect(notes).toContain("The time limit is 2 s until a worker has timed the package's solutions.")
    await expect
      .poll(async () => (await ann.get(`/problems/${id}`)).body)
      .toMatchObject({ time_limit_ms: 40_000, version: 2 })
    const again = await ann.post('/problems/import', await packageForm(UNTIMED))
    expect(again.body.problems).toMatchObject([{ id, is_new: false }])
  })
})
