import { parentPort, workerData } from 'node:worker_threads'
import { checkSource } from './check-source.ts'
import { startEngine } from './engine.ts'
import { type Ending, type Job, measureUsage, type ThreadMessage } from './messages.ts'
import { runProgram } from './run-program.ts'

const { job, engine: compiled }: { job: Job; engine: object } = workerData

function report(ending?: Ending): void {
  parentPort?.postMessage({ usage: measureUsage(), ending } satisfies ThreadMessage)
}

function sleep(ms?: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms)
}

/** Stops in the middle of whatever the program is doing, and waits to be terminated. */
function end(ending: Ending): never {
  report(ending)
  for (;;) sleep()
}

const engine = await startEngine(compiled, job.limits.memoryKb)
if (job.action === 'run') runProgram(engine, job, { onStarted: report, sleep, end })
report()
end({ exceeded: null, exitCode: (await checkSource(engine.context, job)) ? 0 : 1 })
