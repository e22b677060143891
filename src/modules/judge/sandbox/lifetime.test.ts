import { spawnSync } from 'node:child_process'
import { readdirSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import {
  ANY_SETUP,
  liveProcessesMarked,
  MAIN_SETUPS,
  oomScoreAdjustmentOf,
  sandboxBench,
  sleeperMarked,
  uniqueMark,
} from '../../../../test/harness/sandbox.ts'

const bench = await sandboxBench()

/** Starts a grandchild and ends. Where it is allowed to, the grandchild leaves the process group. */
const orphanScript = (mark) => `
  orphan='echo started; exec sleep ${mark} > /dev/null'
  printf %s "$( (setsid true && exec setsid sh -c "$orphan"; exec sh -c "$orphan") 2> /dev/null & )"`

function startSleeper(judge, mark) {
  return judge.grade({
    task: bench.task([['', '']], { timeLimitMs: 100_000 }),
    languageId: 'c',
    source: sleeperMarked(mark),
  })
}

const outcomeOf = (promise) => promise.then(JSON.stringify, String)

test('with no sandbox, the orphan of these tests lives on', async ({ skip }) => {
  await bench.judgeFor(ANY_SETUP, skip)
  const mark = uniqueMark()
  spawnSync('sh', ['-c', orphanScript(mark)], { stdio: 'ignore' })
  await expect.poll(() => liveProcessesMarked(mark)).toHaveLength(1)
  process.kill(liveProcessesMarked(mark)[0].pid)
})

describe.each(MAIN_SETUPS)('$name', (setup) => {
  test('nothing that a compiler starts outlives its run', async ({ skip }) => {
    const mark = uniqueMark()
    const run = await (await bench.judgeFor(setup, skip)).runAsCompiler(orphanScript(mark))
    expect(run).toMatchObject({ exitCode: 0, exceeded: null, stdout: 'started' })
    expect(liveProcessesMarked(mark)).toEqual([])
  })

  test('after kill -9 of the judge its runs end, and the next start removes only its folders', async ({ skip }) => {
    await bench.judgeFor(setup, skip)
    const tempRoot = bench.folder()
    const restart = async () => (await bench.startJudgeProcess(setup, tempRoot)).status()
    const judge = await bench.startJudgeProcess(setup, tempRoot)
    const mark = uniqueMark()
    const runs = [judge.runAsProgram(['/bin/sleep', mark]), judge.runAsCompiler(`${orphanScript(mark)}; sleep 100`)]
    const outcomes = Promise.all(runs.map(outcomeOf))
    await expect.poll(() => liveProcessesMarked(mark).length).toBeGreaterThanOrEqual(2)

    await restart()
    expect(readdirSync(tempRoot)).toHaveLength(2)
    await judge.kill()
    expect(await outcomes).toEqual(runs.map(() => 'Error: the judge process ended'))
    await expect.poll(() => liveProcessesMarked(mark)).toEqual([])
    expect(readdirSync(tempRoot)).toHaveLength(2)
    await restart()
    expect(readdirSync(tempRoot)).toEqual([])
  })

  test("a killed supervisor takes a compiler's processes with it, and is the judge's fault", async ({ skip }) => {
    const judge = await bench.judgeFor(setup, skip)
    const mark = uniqueMark()
    const outcome = outcomeOf(judge.runAsCompiler(`(sleep ${mark} &); sleep 100`))
    // Once its parent has ended, the orphan belongs to the supervisor.
    await expect.poll(() => liveProcessesMarked(mark)[0]?.parentName).toMatch(/^supervisor/)
    process.kill(liveProcessesMarked(mark)[0].parent, 'SIGKILL')
    expect(await outcome).toMatch(/^(Error: )?SandboxError/)
    await expect.poll(() => liveProcessesMarked(mark)).toEqual([])
  })
})

test('a program is the first to be killed when the machine has no memory left, and then gets no verdict', async ({
  skip,
}) => {
  const mark = uniqueMark()
  const outcome = outcomeOf(startSleeper(await bench.judgeFor(ANY_SETUP, skip), mark))
  await expect.poll(() => liveProcessesMarked(mark)).toHaveLength(1)
  const [{ pid }] = liveProcessesMarked(mark)
  expect(oomScoreAdjustmentOf(pid)).toBe(1000)
  process.kill(pid, 'SIGKILL')
  expect(await outcome).toMatch(/^SandboxError: the run was killed from outside/)
})
