import { existsSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import fc from 'fast-check'
import { afterAll, expect, test } from 'vitest'
import {
  folderOf,
  fpsFile,
  fpsItem,
  HYDRO,
  PLAIN,
  POLYGON,
  PYTHON_CHECKER,
  SCORED_FORMATS,
} from '../../../../test/harness/formats.ts'
import { needs } from '../../../../test/harness/needs.ts'
import { DOUBLING, openProblem } from '../../../../test/harness/packages.ts'
import { Refusal } from '../../../contracts/errors.ts'
import { openGrader } from '../grading/index.ts'
import { openPackage } from './index.ts'

const FPS = { 'all.xml': fpsFile() }
const { Hydro: SUBTASKS, Polygon: GROUPS } = SCORED_FORMATS
const CHECKED = {
  ...HYDRO,
  'testdata/config.yaml': 'checker_type: testlib\nchecker: chk.py',
  'testdata/chk.py': PYTHON_CHECKER,
}

/** Each takes any spelling of the number. Those that can score give a part for the wrong sign. */
const checkedBy = (type, lines) => ({
  ...HYDRO,
  'testdata/config.yaml': `checker_type: ${type}\nchecker: chk.py`,
  'testdata/chk.py': `from sys import *\nat = lambda name: float(open(name).read())\n${lines}\n`,
})
const HUSTOJ = checkedBy('hustoj', 'exit(int(open(argv[2]).read()) != at(argv[3]))')
const QDUOJ = checkedBy('qduoj', 'exit(2 * at(argv[1]) != at(argv[2]))')
const SYZOJ = checkedBy('syzoj', 'print(100 if at("user_out") == at("answer") == 2 * at("input") else 50)')
const LEMON = checkedBy(
  'lemon',
  'print(argv[4] if at(argv[2]) == int(open(argv[3]).read()) else 11, file=open(argv[5], "w"))',
)
const KATTIS = checkedBy(
  'kattis',
  'print(3, file=open(argv[3] + "score.txt", "w"))\nexit(42 if float(input()) == at(argv[2]) else 43)',
)
const SPJ = {
  'all.xml': fpsFile(
    fpsItem(`<spj language="C"><![CDATA[#include <stdio.h>
int main(int argc, char **argv) {
  double answer, output;
  fscanf(fopen(argv[2], "r"), "%lf", &answer);
  return fscanf(fopen(argv[3], "r"), "%lf", &output) != 1 || output < answer;
}]]></spj>`),
  ),
}
const legacyScored = (validation, line) => ({
  ...DOUBLING,
  'problem.yaml': `type: scoring\nvalidation: ${validation}`,
  'output_validators/check.py': `from sys import *\n${line}\nexit(42)\n`,
})
const WRITES_SCORE = 'print(5, file=open(argv[3] + "score.txt", "w"))'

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
  ['a HUSTOJ checker', HUSTOJ, 'print(2.0 * abs(n))', { verdict: 'WA', score: 67 }],
  ['a QDUOJ checker', QDUOJ, 'print(2.0 * abs(n))', { verdict: 'WA', score: 67 }],
  ['a SYZOJ checker', SYZOJ, 'print(2.0 * abs(n))', { verdict: 'WA', score: 83.5 }],
  ['a Lemon checker', LEMON, 'print(2.0 * abs(n))', { verdict: 'WA', score: 78 }],
  ['a Kattis checker in Hydro', KATTIS, 'print(2.0 * abs(n))', { verdict: 'WA', score: 70 }],
  ['an FPS special judge', SPJ, 'print(2 * n + 0.5)', { verdict: 'AC' }],
  ['an FPS special judge', SPJ, 'print(2 * n - 0.5)', { verdict: 'WA' }],
  ['a legacy validator that scores', legacyScored('custom score', WRITES_SCORE), '', { verdict: 'AC', score: 15 }],
  ['a legacy validator that omits its score', legacyScored('custom score', ''), '', { verdict: 'JE' }],
  ['a legacy validator with a stray score', legacyScored('custom', WRITES_SCORE), '', { verdict: 'JE' }],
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
  ['FPS', SPJ],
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
