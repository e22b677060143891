import { readFileSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { setFlagsFromString } from 'node:v8'
import { Worker } from 'node:worker_threads'
import { compileEngine } from './engine-binary.ts'
import { type Ending, type Job, measureUsage, type Outcome, type ThreadMessage, type Usage } from './messages.ts'

const POLL_MS = 5
const MAX_STACK_MB = 1024
/** Beyond the run's limit, which the watch on memory then reaches first. */
const SPARE_MB = 64

volunteerForOomKiller()
if (process.argv[2] === 'program') {
  // V8 never optimises a call that is under way, and a whole program may be one call of the interpreter.
  setFlagsFromString('--no-liftoff')
  setFlagsFromString('--no-wasm-lazy-compilation')
}
const engine = compileEngine(
  readFileSync(createRequire(import.meta.url).resolve('@jitl/quickjs-wasmfile-release-sync/wasm')),
)
process.on('message', async (job: Job) => process.send?.(await runInThread(job)))
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'))

function volunteerForOomKiller(): void {
  try {
    if (process.platform === 'linux') writeFileSync('/proc/self/oom_score_adj', '1000')
  } catch {
    // Some containers refuse this.
  }
}

/** The thread is thrown away, so nothing passes from one run to the next. Its own failure ends this process. */
function runInThread(job: Job): Promise<Outcome> {
  const { cpuMs, memoryKb } = job.limits
  const aboveMb = Math.ceil(memoryKb / 1024) + SPARE_MB
  const idleKb = measureUsage().memoryKb
  const worker = new Worker(new URL('./run-thread.js', import.meta.url), {
    workerData: { job, engine },
    resourceLimits: { stackSizeMb: Math.min(aboveMb, MAX_STACK_MB), maxOldGenerationSizeMb: 2 * aboveMb },
  })
  let start: Usage | undefined
  let outcome: Outcome | undefined
  let peakKb = 0

  function account(now: Usage, ending?: Ending): void {
    if (!start || outcome) return
    peakKb = Math.max(peakKb, Math.round(now.memoryKb - start.memoryKb))
    const usedMs = Math.max(0, Math.round(now.cpuMs - start.cpuMs))
    const passed = peakKb > memoryKb ? 'memory' : usedMs > cpuMs ? 'cpu' : null
    if (!passed && !ending) return
    outcome = {
      exitCode: ending?.exitCode ?? null,
      exceeded: ending?.exceeded ?? passed,
      cpuMs: usedMs,
      // The engine's own share is shown, as Node's is, and is not held against the limit.
      memoryKb: peakKb + Math.max(0, Math.round(start.memoryKb - idleKb)),
    }
    void worker.terminate()
  }

  const watch = setInterval(() => account(measureUsage()), POLL_MS)
  worker.on('message', ({ usage, ending }: ThreadMessage) => {
    start ??= usage
    account(usage, ending)
  })
  return new Promise((resolve, reject) => {
    worker.on('error', reject)
    worker.on('exit', () => {
      clearInterval(watch)
      if (outcome) resolve(outcome)
      else reject(new Error('the thread of a run ended without a result'))
    })
  })
}
