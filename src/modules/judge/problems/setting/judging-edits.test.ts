// What the editor saves is judged as it says.
import { expect } from 'vitest'
import { folderOf, HYDRO, PYTHON_CHECKER, SCORED_FORMATS } from '../../../../../test/harness/formats.ts'
import { RIGHT, submitAndWait, WRONG } from '../../../../../test/harness/judge.ts'
import { doublerUpTo } from '../../../../../test/harness/jury.ts'
import { needs } from '../../../../../test/harness/needs.ts'
import { DOUBLING } from '../../../../../test/harness/packages.ts'
import { test } from '../../../../../test/harness/server.ts'
import { editorOf } from '../../../../../test/harness/setting.ts'

async function editing(server, files) {
  const ann = await server.signUp('ann', 'admin')
  const editor = editorOf(ann, (await server.app.modules.judge.importPackage(folderOf(files), 'hidden')).problems[0])
  // A loaded machine must not turn a right answer into TLE.
  await editor.save('PATCH', '/grading', { time_limit_ms: 20_000 })
  return { editor, judge: (source, language) => submitAndWait(ann, editor, source, language) }
}

const program = (protocol, source) => ({ protocol, main: 'jury.py', files: [{ name: 'jury.py', source }] })
const ASKS = 'from sys import *\nprint(open(argv[1]).read(), end="", flush=True)\n'
const ICPC_VERDICT = 'exit(42 if float(input()) == float(open(argv[2]).read()) else 43)'
const byProgram = { kind: 'program', args: [] }

test.for([
  ['a testlib checker', { comparison: byProgram, checker: program('testlib', PYTHON_CHECKER) }],
  ['an ICPC checker', { comparison: byProgram, checker: program('icpc', `from sys import *\n${ICPC_VERDICT}`) }],
  [
    'an ICPC interactor',
    { comparison: { kind: 'interactor', args: [] }, interactor: program('icpc', ASKS + ICPC_VERDICT) },
  ],
  [
    'a testlib interactor with a checker',
    {
      comparison: byProgram,
      checker: program('testlib', PYTHON_CHECKER),
      interactor: program('testlib', `${ASKS}print(input(), file=open(argv[2], "w"))`),
    },
  ],
])('%s that is added in the editor decides', async ([, grading], { server, skip }) => {
  needs(skip, 'gcc', 'python3')
  const { editor, judge } = await editing(server, DOUBLING)
  await editor.save('PATCH', '/grading', grading)
  expect((await judge('print(2.0 * int(input()))', 'python')).verdict).toBe('AC')
  expect((await judge('print(3 * int(input()))', 'python')).verdict).toBe('WA')
})

const scoredCase = (score, at) => ({ input: `${at + 1}.in`, output: `${at + 1}.out`, score })
const UNEVEN = {
  ...HYDRO,
  'testdata/config.yaml': JSON.stringify({
    subtasks: [{ type: 'sum', score: 100, cases: [10, 30, 60].map(scoredCase) }],
  }),
}
const LEGACY = {
  ...DOUBLING,
  'problem.yaml': 'type: scoring\nlimits: {time_limit: 1}',
  'data/testdata.yaml': 'on_reject: continue\ngrader_flags: ignore_sample\nrange: 0 100',
  'data/secret/testdata.yaml': 'accept_score: 50\ngrader_flags: sum accept_if_any_accepted',
}

test.for([
  ["Hydro's shares", HYDRO, 'between'],
  ["Hydro's uneven shares", UNEVEN, 100],
  ["Hydro's subtasks", SCORED_FORMATS.Hydro, 50],
  ["Polygon's groups", SCORED_FORMATS.Polygon, 30],
  ['legacy ICPC scores', LEGACY, 'between'],
])('tests are added to and removed from %s, and the points stay', async ([, files, part], { server, skip }) => {
  needs(skip, 'gcc', 'python3')
  const { editor, judge } = await editing(server, files)
  const last = (await editor.read()).tests.at(-1).name
  const put = [
    { name: 'shown', input: '1', answer: '2', is_sample: true },
    { name: 'huge', input: '99999', answer: '199998' },
    { name: 'small', input: '3', answer: '6' },
  ]
  await editor.save('PATCH', '/tests', { put })
  await editor.save('PATCH', '/tests', { remove: [last] })
  expect(await judge(RIGHT)).toMatchObject({ verdict: 'AC', score: 100 })
  const { verdict, score } = await judge(doublerUpTo(5000))
  expect([verdict, part === 'between' ? score > 50 && score < 100 : score]).toEqual(['WA', part === 'between' || part])
  expect((await judge(WRONG)).score).toBe(0)
})
