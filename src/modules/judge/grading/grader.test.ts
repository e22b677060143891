import { existsSync, readlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import {
  ANY_SETUP,
  liveProcessesMarked,
  sandboxBench,
  sleeperMarked,
  uniqueMark,
} from '../../../../test/harness/sandbox.ts'
import { openGrader, SandboxError } from './index.ts'

const bench = await sandboxBench()
const ECHO = `#include <stdio.h>
int main(void) { for (int c; (c = getchar()) != EOF; ) { putchar(c); if (c == '!') fputs("loud", stderr); } }`

async function grade(skip, request) {
  return (await bench.judgeFor(ANY_SETUP, skip)).grade({ languageId: 'c', source: ECHO, ...request })
}

test('grading stops at the first failure, lists only the tests that ran, and reports progress', async ({ skip }) => {
  const task = bench.task([
    ['a long first input', 'a long first input'],
    ['b', 'b'],
    ['c', 'd'],
    ['e', 'e'],
  ])
  const progress = []
  const grading = await grade(skip, { task, onProgress: (step) => progress.push(step) })

  expect(grading).toMatchObject({ verdict: 'WA', score: 0 })
  expect(grading.tests.map(({ name, verdict, stdout }) => [name, verdict, stdout])).toEqual([
    ['test/1', 'AC', 'a long first input'],
    ['test/2', 'AC', 'b'],
    ['test/3', 'WA', 'c'],
  ])
  expect(grading.memoryKb).toBe(Math.max(...grading.tests.map(({ memoryKb }) => memoryKb)))
  expect(grading.memoryKb).toBeGreaterThan(0)
  expect(progress).toEqual([
    { status: 'compiling' },
    ...[0, 1, 2].map((testsDone) => ({ status: 'running', testsDone, testsTotal: 4 })),
  ])
})

test("a secret test's result holds nothing of its input, output or answer", async ({ skip }) => {
  const { tests } = await grade(skip, { task: bench.task([['hidden!', 'unseen']], { isSample: false }) })
  expect(tests).toMatchObject([{ verdict: 'WA', isSample: false, stdout: '', stderr: '' }])
  expect(tests[0].reason).toEqual({ code: 'secret_mismatch' })
  expect(JSON.stringify(tests)).not.toMatch(/hidden|unseen|loud/)
})

test("a large test is judged whole, and a sample's excerpts are short, storable text", async ({ skip }) => {
  const text = `!\0${'あ'.repeat(1_000_000)}`
  const task = bench.task(
    [
      [text, text],
      [`${text}x`, `${text}y`],
    ],
    { outputLimitKb: 8192 },
  )
  const { tests } = await grade(skip, { task })
  expect(tests).toMatchObject([{ verdict: 'AC', stderr: 'loud' }, { verdict: 'WA' }])
  expect(tests[0].stdout).toMatch(/^!\uFFFDあ{1000,1400}\n\[…\]$/)
})

test("a stack trace does not show the host's work folder", async ({ skip }) => {
  const { tests } = await grade(skip, { task: bench.task([['', '']]), languageId: 'javascript', source: 'null.x' })
  expect(tests[0].stderr).toMatch(/^main\.js:1/)
  expect(tests[0].stderr).not.toContain('tokiba-work')
})

test('submissions graded at once each get their own result', async ({ skip }) => {
  const words = ['one', 'two', 'three', 'four']
  const gradings = await Promise.all(words.map((word) => grade(skip, { task: bench.task([[word, word]]) })))
  expect(gradings.map(({ verdict, tests }) => [verdict, tests[0].stdout])).toEqual(words.map((word) => ['AC', word]))
})

test('an abort throws its reason and leaves no process or folder', async ({ skip }) => {
  await bench.judgeFor(ANY_SETUP, skip)
  const mark = uniqueMark()
  const controller = new AbortController()
  const task = bench.task([['', '']], { timeLimitMs: 100_000 })
  const grading = grade(skip, { task, source: sleeperMarked(mark), signal: controller.signal })
  await expect.poll(() => liveProcessesMarked(mark)).toHaveLength(1)
  const folder = dirname(readlinkSync(`/proc/${liveProcessesMarked(mark)[0].pid}/cwd`))
  expect(existsSync(folder)).toBe(true)

  const reason = new Error('shutting down')
  controller.abort(reason)
  await expect(grading).rejects.toBe(reason)
  expect([liveProcessesMarked(mark), existsSync(folder)]).toEqual([[], false])
})

test.for(['compiling', 'running'])('an abort as %s begins throws its reason', async (status, { skip }) => {
  await bench.judgeFor(ANY_SETUP, skip)
  const controller = new AbortController()
  const onProgress = (step) => step.status === status && controller.abort('stop')
  await expect(grade(skip, { task: bench.task([['', '']]), signal: controller.signal, onProgress })).rejects.toBe(
    'stop',
  )
})

test.for(['input', 'answer'])("a missing %s file is the judge's fault", async (part, { skip }) => {
  await bench.judgeFor(ANY_SETUP, skip)
  const task = bench.task([['', '']])
  task.groups[0].tests[0][part] = join(bench.folder(), 'gone')
  await expect(grade(skip, { task })).rejects.toThrow(SandboxError)
})

test('a problem without tests accepts nothing', async ({ skip }) => {
  await bench.judgeFor(ANY_SETUP, skip)
  await expect(grade(skip, { task: bench.task([]) })).rejects.toThrow('no tests')
})

test('a native back end that is asked for by name is not replaced, and the status says how to get it', async () => {
  const options = { mode: 'landlock', searchPath: '' }
  const reason = /apt-get install gcc|needs Linux/
  const grader = await openGrader({ ...bench.optionsFor(ANY_SETUP), ...options })
  expect(grader.sandbox).toMatchObject({
    backend: null,
    checks: [{ ok: false, detail: expect.stringMatching(reason) }],
  })
  expect(await Promise.all(['c', 'cpp', 'python', 'javascript'].map(grader.examine))).toMatchObject(
    ['c', 'cpp', 'python', 'javascript'].map((id) => ({ id, available: false, reason: expect.stringMatching(reason) })),
  )
  for (const languageId of ['javascript', 'cobol']) {
    await expect(grader.grade({ task: bench.task([['', '']]), languageId, source: '' })).rejects.toThrow(SandboxError)
  }
})

test.for([
  ['MLE', 'goes on to pass the memory limit', 100, 0],
  ['TLE', 'ends with the right answer', 12, 0],
  ['TLE', 'stops growing', 12, 100_000],
])(
  '%s: a run that spends its time in the kernel while it grows, and %s',
  async ([verdict, , growing, idling], { skip }) => {
    // Each step stands for a slow page fault: 30 ms in the kernel for 2 MiB.
    const source = `#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <time.h>
char noise[16384], *volatile block;
int main(void) {
  for (int step = 0; step < ${growing + idling}; step++) {
    if (step < ${growing}) memset(block = malloc(2 << 20), 1, 2 << 20);
    for (clock_t until = clock() + 30000; clock() < until; ) getrandom(noise, sizeof noise, 0);
  }
}`
    const task = bench.task([['', '']], { timeLimitMs: 300, memoryLimitKb: 64 * 1024 })
    const grading = await grade(skip, { task, source })
    expect(grading.verdict).toBe(verdict)
    expect(grading.timeMs).toBeLessThan(10_000)
  },
)
