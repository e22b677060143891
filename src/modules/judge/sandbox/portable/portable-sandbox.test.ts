import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { runCli } from '../../../../../test/harness/cli.ts'
import { tempDataDir } from '../../../../../test/harness/installation.ts'
import { writePackage } from '../../../../../test/harness/packages.ts'
import { childrenOf } from '../../../../../test/harness/sandbox.ts'
import { portableBench } from '../../../../../test/harness/sandbox-portable.ts'
import { openGrader, SandboxError } from '../../grading/index.ts'

const bench = await portableBench()
const DEEP = 'const depth = (n) => n && depth(n - 1) + 1;'

// Each is bounded, so a limit that failed to act would show as a wrong verdict.
const BEHAVIOURS = [
  ['AC', 'console.log(3)'],
  ['WA mismatch', 'console.log(4)'],
  ['PE mismatch', "console.log(' 3')"],
  ['TLE cpu_limit', 'for (let i = 0; i < 3e9; i++) {}', { timeLimitMs: 1 }],
  ['TLE idle_limit', 'setTimeout(() => console.log(3), 60000)'],
  ['MLE memory_limit', 'const kept = []; for (let i = 0; i < 300; i++) kept.push(new Uint8Array(1 << 20).fill(1))'],
  ['MLE memory_limit', 'const kept = []; for (let i = 0; i < 5e6; i++) kept.push({ i })'],
  ['MLE memory_limit', 'new Float64Array(1e8)'],
  ['MLE memory_limit', 'new ArrayBuffer(2 ** 50)'],
  ['MLE memory_limit', `${DEEP} depth(1e8)`],
  ['AC', `${DEEP} console.log(depth(3e5) / 1e5)`, { memoryLimitKb: 256 * 1024 }],
  [
    'AC',
    'const kept = new Uint8Array(15 << 20).fill(1); for (let i = 0; i < 200; i++) new Uint8Array(1 << 20); console.log(3)',
  ],
  ['OLE output_limit', "for (let i = 0; i < 30000; i++) try { console.log('x'.repeat(1000)) } catch {}"],
  ['OLE output_limit', "for (let i = 0; i < 30; i++) console.error('x'.repeat(1 << 19))"],
  ['RE exit_code', 'console.log(3); null.x'],
  ['RE exit_code', 'console.log(3); (async () => { await 0; null.x })()'],
  ['RE exit_code', 'console.log(3); setTimeout(() => { throw 1 })'],
  ['RE exit_code', 'console.log(3); process.exitCode = 2'],
  ['AC', 'console.log(3); try { process.exit(0) } finally { console.log(4) }'],
  ['AC', 'globalThis.left = Array.prototype.left = 1; console.log(3)'],
  ['AC', 'console.log(globalThis.left ?? [].left ?? 3)'],
]

test('every verdict is reached, and nothing is left for the next test', async () => {
  const source = `[${BEHAVIOURS.map(([, body]) => `() => {${body}}`)}][+require('fs').readFileSync(0)]()`
  const task = bench.task(
    BEHAVIOURS.map((_, index) => [`${index}`, '3\n']),
    { memoryLimitKb: 16 * 1024, outputLimitKb: 64 },
  )
  task.groups[0].checker = { kind: 'exact', ignoreTrailingSpace: true, presentationError: true }
  for (const [index, each] of task.groups[0].tests.entries()) each.limits = BEHAVIOURS[index][2]
  const { tests, backend } = await bench.grade(source, { ...task, onFailure: 'continue' })
  expect(backend).toBe('portable')
  for (const { memoryKb } of tests) expect(memoryKb).toBeGreaterThan(0)
  expect(
    tests.map(({ verdict, reason }, index) => [`${verdict} ${reason?.code ?? ''}`.trim(), BEHAVIOURS[index][1]]),
  ).toEqual(BEHAVIOURS.map((behaviour) => behaviour.slice(0, 2)))
})

test.for([
  ['javascript', 'let a\nconsole.log(3;', 'main.js:2'],
  ['javascript', "import fs from 'fs'\nlet let", 'main.js:2'],
  ['typescript', 'type A = number\nconst x: = 1', 'main.ts:2'],
])('a compile error in %s names its line', async ([language, source, where]) => {
  const grading = await bench.grade(source, bench.task([['', '']]), language)
  expect(grading).toMatchObject({ verdict: 'CE', compileOutput: expect.stringContaining(where) })
})

test.for([
  [
    'javascript',
    "import { spawn } from 'node:child_process'",
    /Cannot find module 'node:child_process'.*has only: .*readline/,
  ],
  ['javascript', "await 0\nthrow new Error('late')", /Error: late\n.*main.js:2/],
  ['typescript', 'interface A {\n  a: 1\n}\n\nthrow new Error("no")', /Error: no\n.*main.ts:5/],
])('a crash in %s says why', async ([language, source, why]) => {
  const { tests } = await bench.grade(source, bench.task([['', '']]), language)
  expect(tests).toMatchObject([{ verdict: 'RE', stderr: expect.stringMatching(why) }])
})

test('no file, module or variable of the host can be reached', async () => {
  const canary = bench.file('canary')
  const attempts = [
    ...[canary, 'main.js', '../input', '.program.json', 3].map((path) => `fs.readFileSync(${JSON.stringify(path)})`),
    `fs.writeFileSync(${JSON.stringify(canary)}, '')`,
    "fs.writeSync(0, 'x')",
    ...['net', 'worker_threads', 'std'].map((name) => `require('${name}')`),
    ...['./host.js', 'node:internal/host.js', canary].map((name) => `import(${JSON.stringify(name)})`),
    ...[
      'host',
      'fetch',
      'WebAssembly',
      'process.env.PATH.length',
      "console.log.constructor('return process.binding')().name",
    ],
  ]
  const source = `import fs from 'fs'
    for (const attempt of [${attempts.map((each) => `() => ${each}`)}]) try { await attempt(); console.log(String(attempt)) } catch {}
    console.log('none')`
  expect((await bench.grade(source, bench.task([['', 'none']]))).tests).toMatchObject([{ stdout: 'none\n' }])
  expect(readFileSync(canary, 'utf8')).toBe('canary')
})

test('named files and scored groups work', async () => {
  const task = bench.task([
    ['1', '2'],
    ['2', '5'],
  ])
  const members = task.groups[0].tests.map(({ name }) => ({ test: name, acceptScore: 50 }))
  const scoring = { name: 'all', members, aggregate: 'sum', onFailure: 'continue', maxScore: 100 }
  const source =
    "const fs = require('fs'); fs.writeFileSync('out.txt', 'x'); fs.writeFileSync('./out.txt', String(2 * fs.readFileSync('in.txt')))"
  const grading = await bench.grade(source, { ...task, scoring, namedFiles: { input: 'in.txt', output: 'out.txt' } })
  expect(grading).toMatchObject({ score: 50, tests: [{ verdict: 'AC' }, { verdict: 'WA' }] })
})

test.for([
  ['checkerProgram', 'checker'],
  ['interactor', 'interactor'],
])('a problem with a %s is JE before anything runs, and says why', async ([part, role]) => {
  const jury = { protocol: 'icpc', language: 'javascript', files: [], main: 'main.js' }
  const grading = await bench.grade('', { ...bench.task([['', '']]), [part]: jury })
  expect(grading).toMatchObject({ verdict: 'JE', tests: [], fault: expect.stringMatching(`${role}.*native sandbox`) })
})

test('with no compiler, auto falls back to it, and says how to get the other languages', async () => {
  const grader = await openGrader(bench.optionsFor({ options: { mode: 'auto', searchPath: '' } }))
  expect(grader.sandbox.backend).toBe('portable')
  expect(await Promise.all(['javascript', 'cpp'].map(grader.examine))).toMatchObject([
    { available: true },
    { available: false, reason: expect.stringMatching(/apt-get install gcc|needs Linux/) },
  ])
})

test("a run is the kernel's first choice when memory runs out, and its death is not the program's fault", async ({
  skip,
}) => {
  if (process.platform !== 'linux') skip('only Linux has such a choice')
  const grading = bench.grade('setTimeout(() => {}, 100_000)', bench.task([['', '']], { timeLimitMs: 200_000 }))
  const runners = () => childrenOf(process.pid).filter(({ command }) => command.endsWith('runner-process.js program'))
  await expect.poll(runners).toMatchObject([{ oomScoreAdjustment: 1000 }])
  process.kill(runners()[0].pid, 'SIGKILL')
  await expect(grading).rejects.toThrow(SandboxError)
  await expect(grading).rejects.toThrow('out of memory')
})

test.for([{ TOKIBA_SANDBOX: 'portable' }, { PATH: '' }])('`judge run` works with %j', async (settings) => {
  const folder = writePackage()
  const args = ['judge', 'run', folder, join(folder, 'submissions/accepted/double.js'), '--json']
  const { json } = await runCli(args, { env: { TOKIBA_DATA_DIR: tempDataDir(), ...settings } })
  expect(json).toMatchObject({ verdict: 'AC', backend: 'portable' })
})

test('an abort throws its reason', async () => {
  const controller = new AbortController()
  const onProgress = ({ status }) => status === 'running' && controller.abort(new Error('stop'))
  const request = { task: bench.task([['', '']]), languageId: 'javascript', source: 'for (let i = 0; i < 3e9; i++) {}' }
  await expect(bench.grader.grade({ ...request, signal: controller.signal, onProgress })).rejects.toThrow('stop')
})
