import { existsSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import fc from 'fast-check'
import { afterAll, expect, test } from 'vitest'
import {
  folderOf,
  fpsFile,
  HYDRO,
  PLAIN,
  POLYGON,
  PYTHON_CHECKER,
  polygonXml,
} from '../../../../test/harness/formats.ts'
import { needs } from '../../../../test/harness/needs.ts'
import { openProblem } from '../../../../test/harness/packages.ts'
import { Refusal } from '../../../contracts/errors.ts'
import { openGrader } from '../grading/index.ts'
import { openPackage } from './index.ts'

const FPS = { 'all.xml': fpsFile() }
const SUBTASKS = {
  ...HYDRO,
  'testdata/config.yaml': `subtasks:
  - { id: 1, score: 20, cases: [{ input: 1.in, output: 1.out }] }
  - { id: 2, score: 30, time: 9s, cases: [{ input: 2.in, output: 2.out }] }
  - { id: 3, if: [2], cases: [{ input: 3.in, output: 3.out }] }`,
}
const GROUPS = {
  ...POLYGON,
  'problem.xml': polygonXml({
    tests: '<test group="a" points="30"/><test group="b" points="70"/>',
    groups:
      '<group name="b" points-policy="complete-group"><dependencies><dependency group="a"/></dependencies></group>',
  }),
}
const CHECKED = {
  ...HYDRO,
  'testdata/config.yaml': 'checker_type: testlib\nchecker: chk.py',
  'testdata/chk.py': PYTHON_CHECKER,
}

const cacheDir = mkdtempSync(join(tmpdir(), 'tokiba-test-'))
let grader
afterAll(() => rmSync(cacheDir, { recursive: true, force: true }))

test.for([
  ['plain tests', PLAIN, 'print("", 2 * n)', { verdict: 'AC' }],
  ['FPS', FPS, 'print(2 * n, "\\n")', { verdict: 'AC' }],
  ['FPS', FPS, 'print("", 2 * n)', { verdict: 'PE' }],
  ['Hydro', HYDRO, 'print(2 * n, "\\n")', { verdict: 'AC', score: 100 }],
  ['Hydro', HYDRO, 'print("", 2 * n)', { verdict: 'WA', score: 0 }],
  ['Hydro', HYDRO, 'print(2 * abs(n))', { verdict: 'WA', score: 67 }],
  ['Hydro subtasks', SUBTASKS, 'print(2 * abs(n))', { verdict: 'WA', score: 20 }],
  ['a Hydro checker', CHECKED, 'print(2.0 * n)', { verdict: 'AC', score: 100 }],
  ['Polygon', POLYGON, 'print(2.0 * n)', { verdict: 'AC' }],
  ['Polygon groups', GROUPS, 'print(2 * abs(n))', { verdict: 'WA', score: 30 }],
  ['Polygon groups', GROUPS, 'print(-14)', { verdict: 'WA', score: 0 }],
])('%s: a submission gets what its own judge gives (%#)', async ([, files, line, expected], { skip }) => {
  needs(skip, 'gcc', 'python3')
  grader ??= await openGrader({ mode: 'auto', cacheDir, searchPath: process.env.PATH })
  const { task } = await openProblem(folderOf(files))
  const limits = { ...task.limits, timeLimitMs: 20_000 }
  const source = Buffer.from(`n = int(input())\n${line}\n`)
  expect(await grader.grade({ task: { ...task, limits }, languageId: 'python', source })).toMatchObject(expected)
})

const WORDS = [
  ...'<>/"&:[]{}-\n\0 ',
  ...'0 -1 1e999 9999999999 ../ %d null constructor __proto__ <item> </item> <test/> &a; *a 数'.split(' '),
]

test.each([
  ['plain tests', { ...PLAIN, 'problem.md': '# A\n\n![](a.png)' }],
  ['FPS', FPS],
  ['Hydro', SUBTASKS],
  ['Polygon', GROUPS],
])('%s, however damaged, gives a problem or a clear refusal', async (_, original) => {
  const paths = Object.keys(original)
  const settings = paths.filter((path) => /\.(xml|yaml|md)$/.test(path))
  const damage = fc.record({
    path: fc.oneof(fc.constantFrom(...paths), fc.constantFrom(...settings), fc.constantFrom(...settings)),
    how: fc.constantFrom('word', 'word', 'word', 'word', 'remove', 'rename'),
    at: fc.noBias(fc.nat(10_000)),
    word: fc.constantFrom('', ...WORDS),
  })
  const outcomes = new Set()
  const property = fc.asyncProperty(fc.array(damage, { minLength: 1, maxLength: 2 }), async (damages) => {
    const files = { ...original }
    for (const { path, how, at, word } of damages) {
      const parts = (files[path] ?? '').split(/\b/)
      if (how === 'rename') files[`${path}${at % 3}`] = files[path]
      files[path] = how === 'word' ? parts.with(at % parts.length, word).join('') : null
    }
    const opened = await openPackage(folderOf(files)).catch((error) => error)
    outcomes.add(opened instanceof Error)
    if (opened instanceof Error) {
      if (!(opened instanceof Refusal)) throw opened
      expect(`${opened.code} ${opened.message}`).toMatch(/^package_\w+ .*: \S[^\n]*$/)
      return
    }
    for (const { slug, task } of opened.problems) {
      const tests = task.groups.flatMap((group) => group.tests)
      expect(slug).toMatch(/^[a-z\d-]{1,64}$/)
      expect(JSON.parse(JSON.stringify(task))).toEqual(task)
      expect(new Set(tests.map(({ name }) => name)).size).toBe(Math.max(tests.length, 1))
      expect(tests.every(({ input, answer }) => existsSync(input) && existsSync(answer))).toBe(true)
    }
    await opened.close()
  })
  await fc.assert(property, { seed: 1, numRuns: 100 })
  expect(outcomes.size).toBe(2)
})
