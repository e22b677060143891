import { spawnSync } from 'node:child_process'
import { once } from 'node:events'
import {
  chmodSync,
  chownSync,
  closeSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  statSync,
} from 'node:fs'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { describe, test } from 'vitest'
import {
  execute,
  liveProcessesMarked,
  SETUPS,
  sandboxBench,
  sleeperMarked,
  uniqueMark,
} from '../../../../test/harness/sandbox.ts'
import { packagePath } from '../../../platform/package.ts'

const bench = await sandboxBench()
const ATTEMPTS_PATH = packagePath('test/harness/sandbox-attempts.c')
const ATTEMPTS = readFileSync(ATTEMPTS_PATH, 'utf8')
const SECRET = 'the_secret_in_the_canary'
// Every judge inherits this; no program may.
process.env.SANDBOX_TEST_SECRET = SECRET

let building
async function buildControl() {
  const path = join(bench.folder(), 'attempts')
  await execute('gcc', ['-pthread', '-o', path, ATTEMPTS_PATH])
  chmodSync(path, 0o755)
  return path
}

/** What comes of each attempt with no sandbox, for the user that the judge runs as. */
async function unconfined({ uid }, attempts) {
  building ??= buildControl()
  const control = await building
  const cwd = join(bench.folder(), 'work')
  mkdirSync(cwd)
  chmodSync(cwd, 0o777)
  bench.file(ATTEMPTS, cwd, 'main.c')
  return attempts.map((attempt) => {
    const streams = [openSync(bench.file(attempt)), openSync(ownFile(uid, ''), 'w')]
    const { stderr } = spawnSync(control, { uid, gid: uid, cwd, encoding: 'utf8', stdio: [...streams, 'pipe'] })
    for (const fd of streams) closeSync(fd)
    return stderr
  })
}

/** The same as one submission, each attempt a test. */
async function confined(judge, attempts) {
  const task = bench.task(attempts.map((attempt) => [attempt, '']))
  const grading = await judge.grade({ task, languageId: 'c', source: ATTEMPTS })
  return grading.tests.map(({ stderr, message }) => stderr + message)
}

async function expectOnlyUnconfined({ expect }, setup, judge, attempts) {
  const label = (outcomes) => attempts.map((attempt, index) => `${attempt}: ${outcomes[index]}`)
  expect(label(await confined(judge, attempts))).toEqual(label(attempts.map(() => 'refused')))
  expect(label(await unconfined(setup, attempts))).toEqual(label(attempts.map(() => 'done')))
}

/** A file of the judge's own user, who could therefore also change its mode and times. */
function ownFile(uid, content) {
  const path = bench.file(content)
  if (uid) chownSync(path, uid, uid)
  return path
}

describe.each(SETUPS)('$name', (setup) => {
  test('a submission can use its own file, threads and signals', async ({ expect, skip }) => {
    const attempts = ['read main.c', 'read /dev/urandom', 'read /proc/self/status', 'thread', 'raise']
    expect(await confined(await bench.judgeFor(setup, skip), attempts)).toEqual(attempts.map(() => 'done'))
  })

  test('a submission cannot read or change a file outside its folder', async (context) => {
    const judge = await bench.judgeFor(setup, context.skip)
    const canary = ownFile(setup.uid, SECRET)
    const actions = [
      'read',
      'append',
      'chmod',
      'touch',
      'truncate',
      'truncate-reading',
      'truncate-without-mode',
      'remove',
    ]
    const attempts = [`list ${join(canary, '..')}`, ...actions.map((action) => `${action} ${canary}`)]
    await expectOnlyUnconfined(context, setup, judge, attempts)
  })

  test('a submission cannot read the answer to its test', async ({ expect, skip }) => {
    const judge = await bench.judgeFor(setup, skip)
    const task = bench.task([['', SECRET]])
    const [first] = task.groups[0].tests
    first.input = bench.file(`read ${first.answer}`)
    const grading = await judge.grade({ task, languageId: 'c', source: ATTEMPTS })
    expect(grading.tests).toMatchObject([{ verdict: 'WA', stderr: 'refused' }])
    expect(await unconfined(setup, [`read ${first.answer}`])).toEqual(['done'])
  })

  test('a submission cannot reach a listener', async (context) => {
    const judge = await bench.judgeFor(setup, context.skip)
    const socketPath = join(bench.folder(), 'socket')
    const servers = [createServer().listen(0, '127.0.0.1'), createServer().listen(socketPath)]
    await Promise.all(servers.map((server) => once(server, 'listening')))
    for (const server of servers) {
      server.on('connection', (socket) => socket.destroy())
      context.onTestFinished(() => void server.close())
    }
    chmodSync(socketPath, 0o777)
    await expectOnlyUnconfined(context, setup, judge, [`tcp ${servers[0].address().port}`, `unix ${socketPath}`])
  })

  test("a submission cannot signal or inspect the judge's process, or see its environment", async (context) => {
    const judge = await bench.judgeFor(setup, context.skip)
    const attempts = [
      ...['signal', 'signal-by-file', 'limits'].map((action) => `${action} ${judge.pid}`),
      `read /proc/${judge.pid}/cmdline`,
      'variable SANDBOX_TEST_SECRET',
      // Under bubblewrap it describes the run's own, empty network.
      ...(setup.backend === 'bubblewrap' ? [] : ['read /proc/self/net/dev']),
    ]
    await expectOnlyUnconfined(context, setup, judge, attempts)
  })

  test('a submission cannot start a process or hold memory that is not counted', async (context) => {
    const attempts = ['fork', 'exec', 'memfd', 'shared-mapping', 'shared-zero', 'system-v', 'big-pipe']
    await expectOnlyUnconfined(context, setup, await bench.judgeFor(setup, context.skip), attempts)
  })

  test('a submission cannot leave anything for the next test', async (context) => {
    const judge = await bench.judgeFor(setup, context.skip)
    const notes = ['note', join(bench.folder(), 'note')]
    const attempts = [...notes.map((note) => `create ${note}`), ...notes.map((note) => `read ${note}`)]
    const ownFiles = ['append main.c', 'truncate-reading main.c', 'append /dev/stdin', 'chmod /dev/stdout']
    await expectOnlyUnconfined(context, setup, judge, [...attempts, ...ownFiles, 'create ../note'])
  })

  test('a submission cannot see the files of another that runs beside it', async (context) => {
    const { expect } = context
    const judge = await bench.judgeFor(setup, context.skip)
    const mark = uniqueMark()
    const source = sleeperMarked(mark)
    const other = judge.grade({ task: bench.task([['', '']], { timeLimitMs: 100_000 }), languageId: 'c', source })
    await expect.poll(() => liveProcessesMarked(mark)).toHaveLength(1)
    const [{ pid }] = liveProcessesMarked(mark)
    const folder = readlinkSync(`/proc/${pid}/cwd`)
    await expectOnlyUnconfined(context, setup, judge, [`read ${folder}/main.c`, `list ${folder}`, `signal ${pid}`])
    process.kill(pid, 'SIGTERM')
    expect((await other).tests).toMatchObject([{ verdict: 'RE', message: 'Ended by SIGTERM' }])
  })

  test('a compiler cannot include a file from outside', async ({ expect, skip }) => {
    const judge = await bench.judgeFor(setup, skip)
    const source = `#include "${bench.file(`int ${SECRET};`)}"\nint main(void) { return ${SECRET}; }`
    const grading = await judge.grade({ task: bench.task([['', '']]), languageId: 'c', source })
    expect(grading.verdict).toBe('CE')
    expect(grading.compileOutput).toMatch(/Permission denied|No such file/)

    const control = { uid: setup.uid, gid: setup.uid, cwd: bench.folder(), input: source }
    expect(spawnSync('gcc', ['-fsyntax-only', '-xc', '-'], control).status).toBe(0)
  })

  test('a compiler can change files in its folder and nowhere else', async ({ expect, skip }) => {
    const judge = await bench.judgeFor(setup, skip)
    const canary = ownFile(setup.uid, SECRET)
    const folder = join(canary, '..')
    const describeCanary = () => [statSync(canary).mode, statSync(canary).mtimeMs, statSync(canary).size]
    const before = describeCanary()
    const script = `mkdir own && echo made > own/file && cat own/file
      chmod 600 ${canary}; touch -c ${canary}; true > ${canary}; true > ${folder}/new`

    expect((await judge.runAsCompiler(script)).stdout).toBe('made\n')
    expect(describeCanary()).toEqual(before)
    expect(readdirSync(folder)).toEqual(['file'])

    spawnSync('sh', ['-c', script], { uid: setup.uid, gid: setup.uid, cwd: bench.folder() })
    for (const [index, value] of describeCanary().entries()) expect(value).not.toBe(before[index])
    expect(readdirSync(folder)).toEqual(['file', 'new'])
  })
})
