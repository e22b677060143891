import { expect, test } from 'vitest'
import { folderOf, PLAIN, PNG, readFiles, refusal, testsOf } from '../../../../../test/harness/formats.ts'
import { inFolder, openProblem, withContents, zipFiles } from '../../../../../test/harness/packages.ts'
import { openPackage } from '../index.ts'

test.each([
  ['#.in', '#.out'],
  ['#.IN', '#.ans'],
  ['a.in#', 'a.ou#'],
  ['#.in.txt', '#.out.txt'],
  ['input#.txt', 'output#.txt'],
  ['input/input#.txt', 'output/output#.txt'],
  ['in/#.txt', 'out/#.txt'],
  ['top/tests/#.in', 'top/tests/#.out'],
])('%s pairs with %s, in numeric order', async (input, answer) => {
  const entries = ['10', '2'].flatMap((number) => [
    [input.replace('#', number), number],
    [answer.replace('#', number), `=${number}`],
  ])
  const tests = testsOf(await readFiles(Object.fromEntries(entries)))
  expect(tests.map((parts) => parts.slice(1, 3))).toEqual([
    ['2', '=2'],
    ['10', '=10'],
  ])
})

test('a zip from another system gives clean tests, samples, a statement and notes', async () => {
  const files = {
    ...PLAIN,
    'sample1.in': '\ufeff1\r\n',
    'sample1.out': '2\r\n',
    '__MACOSX/._3.in': '',
    'a.out': 'a program',
    'problem.md': '# 二倍\n\n![](map.png) してください。',
    'map.png': PNG,
    'solution.png': PNG,
  }
  const problem = withContents(await openProblem(await zipFiles(files, 'Twice.zip')))
  expect(testsOf(problem)).toEqual([
    ['sample1', '1\n', '2\n', true],
    ['1', '2\n', '4\n', false],
    ['2', '-7\n', '-14\n', false],
  ])
  expect(problem).toMatchObject({
    slug: 'twice',
    title: '二倍',
    statements: [{ language: 'ja' }],
    assets: [{ name: 'map.png' }],
    notes: [expect.stringContaining('2 s and 1024 MiB'), 'Ignored: a.out.'],
  })
})

test.each([
  [
    ['A', 'B'],
    ['a', 'b'],
  ],
  [['sample', 'subtask1'], ['doubling']],
])('the folders %j are the problems %j', async (folders, slugs) => {
  const opened = await openPackage(folderOf(Object.assign({}, ...folders.map((name) => inFolder(name, PLAIN)))))
  await opened.close()
  expect(opened.problems.map(({ slug }) => slug)).toEqual(slugs)
})

test.each([
  [{ '2.out': null }, refusal('invalid', '2.in: its answer file, such as 2.out, is missing')],
  [{ '2.in': null }, refusal('invalid', '2.out: its input file is missing')],
  [{ '2.ans': '' }, refusal('invalid', '2.ans is for the same test')],
  [{ 'spj.cpp': '' }, refusal('unsupported', 'checkers')],
  [{ 'data/config.yaml': '' }, refusal('unsupported', 'settings')],
])('%j is refused', async (changes, expected) => {
  await expect(readFiles({ ...PLAIN, ...changes })).rejects.toMatchObject(expected)
})

test.each(['checker.cpp', 'jury/checker.cxx', 'spj_cpp.cpp', 'data.yml', 'problem.conf'])(
  '%s is refused, also outside the folder of the tests',
  async (name) => {
    const files = { 'cases/1.in': '1', 'cases/1.out': '2', [name]: 'x' }
    await expect(readFiles(files)).rejects.toThrow(/among plain tests/)
  },
)

test('only a test that is called a sample is published', async () => {
  const names = ['00_sample_01', 'examples/a', '07-counter-example', 'anti_sample', 'sampler1']
  const files = names.flatMap((name) => [`${name}.in`, `${name}.out`].map((path) => [path, name]))
  const samples = testsOf(await readFiles(Object.fromEntries(files))).filter((parts) => parts[3])
  expect(samples.map(([name]) => name)).toEqual(names.slice(0, 2))
})
