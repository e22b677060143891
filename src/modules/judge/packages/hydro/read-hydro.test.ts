import { expect, test } from 'vitest'
import { HYDRO, PLAIN, PNG, readFiles, refusal, testsOf } from '../../../../../test/harness/formats.ts'

const read = (changes = {}) => readFiles({ ...HYDRO, ...changes })
const withConfig = (config, changes = {}) => read({ 'testdata/config.yaml': config, ...changes })
const outline = ({ task }) =>
  task.scoring.members.map(({ name, aggregate, members }) => [
    name,
    aggregate,
    members.map((m) => `${m.test}=${m.acceptScore}`),
  ])

test('tests are discovered and share 100 points, the last taking the remainder', async () => {
  const problem = await read({ 'testdata/sample.in': '', 'testdata/sample.out': '', 'std/a.cpp': 'int main() {}' })
  expect(outline(problem)).toEqual([['subtask 1', 'sum', ['1=33', '2=33', '3=34']]])
  expect(problem).toMatchObject({
    slug: 'p1001',
    title: 'Doubling',
    task: { limits: { timeLimitMs: 3000, memoryLimitKb: 262_144 }, scoring: { maxScore: 100 } },
    solutions: [{ path: 'std/a.cpp', expected: 'AC' }],
    notes: ['Not judged, having no number: testdata/sample.in.'],
  })
})

test('names such as a2-1.in make subtasks, with the scores that config.yaml gives them', async () => {
  const files = ['a1-1', 'a2-10', 'a2-9'].flatMap((name) => [`${name}.in`, `${name}.ans`].map((path) => [path, '']))
  const problem = await readFiles({ ...Object.fromEntries(files), 'config.yaml': 'subtasks: [{id: 1, score: 30}]' })
  expect(outline(problem)).toEqual([
    ['subtask 1', 'min', ['a1-1=30']],
    ['subtask 2', 'min', ['a2-9=70', 'a2-10=70']],
  ])
})

test('a subtask waits for those in its `if`, shares tests and has its own limits', async () => {
  const problem = await withConfig(`subtasks:
  - {id: 1, score: 60, if: [2], type: sum, cases: [{input: 1.in, output: 1.out, score: 10}, {input: 2.in, output: 2.out}]}
  - {id: 2, cases: [{input: 1.in, output: 1.out}, {input: 3.in, output: /dev/null, time: 2s}]}`)
  expect(outline(problem)).toEqual([
    ['subtask 2', 'min', ['1=40', '3=40']],
    ['subtask 1', 'sum', ['1=10', '2=50']],
  ])
  expect(problem.task.scoring.members[1].requires).toEqual(['subtask 2'])
  expect(problem.task.groups[0].tests.map(({ name, answer, limits }) => [name, answer, limits])).toEqual([
    ['1', '4\n', undefined],
    ['2', '-14\n', undefined],
    ['3', '', { timeLimitMs: 2000 }],
  ])
})

test.each([
  ['', 1000, 256],
  ['time: 1500ms\nmemory: 1g', 1500, 1024],
  ['time: 1.5S\nmemory: 128MB', 1500, 128],
  ['\ufefftime: 500\r\nmemory: 64\r\n', 500, 64],
  ['cases: [{input: 1.in, output: 1.out, time: 4s, memory: 32768k}]', 4000, 32],
])('the limits %j', async (config, timeLimitMs, mib) => {
  expect((await withConfig(config)).task.limits).toMatchObject({ timeLimitMs, memoryLimitKb: mib * 1024 })
})

test('config.yaml among plain tests makes them a Hydro problem', async () => {
  const problem = await readFiles({ ...PLAIN, 'config.yaml': 'filename: twice' })
  expect(testsOf(problem)).toHaveLength(2)
  expect(problem.task.namedFiles).toEqual({ input: 'twice.in', output: 'twice.out' })
})

test('statements in several languages show their file:// pictures and name their samples', async () => {
  const { statements, assets } = await read({
    'problem_zh_TW.md': '![](file://map.png?type=additional_file =50%x)\n```input1\n2\n```\n',
    'problem_ja.md': '@[pdf](file://ja.pdf)\n',
    'additional_file/map.png': PNG,
    'additional_file/ja.pdf': '%PDF',
    'additional_file/editorial.pdf': '%PDF',
  })
  expect(statements).toMatchObject([
    { language: 'en', title: 'Doubling' },
    { language: 'ja', format: 'pdf', file: '%PDF' },
    { language: 'zh-TW', file: '![](map.png)\n\n**输入 1**\n\n```\n2\n```\n' },
  ])
  expect(assets.map(({ name }) => name)).toEqual(['map.png'])
})

const SOURCE = { 'testdata/chk.cc': '#include "testlib.h"\n' }

test.each([
  ['checker_type: testlib\nchecker: chk.cc', 'checkerProgram', 'testlib'],
  ['checker_type: testlib\nchecker: {file: chk.cc, lang: cc.cc17}', 'checkerProgram', 'testlib'],
  ['type: interactive\ninteractor: chk.cc', 'interactor', 'testlib'],
])('%j brings its header', async (config, role, protocol) => {
  const { task } = await withConfig(config, { ...SOURCE, 'testdata/testlib.h': '// header' })
  expect(task[role]).toMatchObject({
    protocol,
    language: 'cpp',
    main: 'chk.cc',
    files: [{ name: 'testlib.h' }, { name: 'chk.cc' }],
  })
})

const ONE_CASE = 'cases: [{input: 1.in, output: 1.out}]'

test.each([
  ['checker_type: testlib\nchecker: chk.cc', refusal('unsupported', 'without a testlib.h')],
  ['checker_type: testlib\nchecker: rcmp6', refusal('unsupported', 'built-in checkers, such as rcmp6')],
  ['checker_type: strict', refusal('unsupported', 'checkers of the type strict')],
  ['checker_type: syzoj\nchecker: spj.py', refusal('unsupported', "the submission's source")],
  ['1.in: {timeLimit: 3000, score: 10}', refusal('unsupported', 'as Luogu has them')],
  ['type: submit_answer', refusal('unsupported', 'submit_answer')],
  ['user_extra_files: [chk.cc]', refusal('unsupported', 'user_extra_files')],
  ['multi_pass: 2', refusal('unsupported', 'multi-pass')],
  ['checker_type: testlib\nchecker: lost.cc', refusal('invalid', 'lost.cc, which is missing')],
  ['cases: [{input: 1.in, output: 9.out}]', refusal('invalid', 'testdata/9.out: this answer file is missing')],
  ['cases: [{input: ../problem.yaml}]', refusal('invalid', 'this input file is missing')],
  [`subtasks: [{if: [1], ${ONE_CASE}}]`, refusal('invalid', 'in a circle')],
  [`subtasks: [{if: [7], ${ONE_CASE}}]`, refusal('invalid', 'subtask 7 is required')],
  ['cases: [{input: 1.in}]', refusal('invalid', 'the case 1.in names no output')],
  ['time: 1.5', refusal('invalid', 'such as 1s or 500ms')],
  ['filename: ../x', refusal('invalid', 'filename')],
])('%j is refused', async (config, expected) => {
  await expect(withConfig(config, { ...SOURCE, 'testdata/spj.py': 'open("code")' })).rejects.toMatchObject(expected)
})
