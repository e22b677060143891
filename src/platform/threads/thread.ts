import { Worker } from 'node:worker_threads'
import { Refusal } from '../../contracts/errors.ts'
import { shed } from '../overload.ts'
import { packagePath } from '../package.ts'
import type { Answer, Calls, Request } from './messages.ts'

/** Work that would hold the event loop, done in a worker thread. A call rejects if the worker dies. */
export interface Thread<Offered extends Calls> {
  call<Name extends keyof Offered & string>(
    name: Name,
    ...parameters: Parameters<Offered[Name]>
  ): Promise<Awaited<ReturnType<Offered[Name]>>>
  /** Waits for the calls under way. */
  close(): Promise<void>
  /** Ends the worker wherever it is. The calls under way, and all later ones, reject with `reason`. */
  terminate(reason: unknown): Promise<void>
}

/** `entry` is the path of a file that calls `answerCalls`, below `src/` and without its extension. */
export function startWorker(entry: string, workerData?: unknown): Worker {
  return new Worker(packagePath(`dist/${entry}.js`), { workerData })
}

interface Running {
  worker: Worker
  waiting: Map<number, { resolve(result: never): void; reject(error: unknown): void }>
  ended: Promise<void>
}

const IDLE_MS = 60_000
export const MAX_WAITING_CALLS = 1000

/** Starts a worker when there is a call and none is running, and ends it once idle, since it holds a heap of its own. */
export function createThread<Offered extends Calls>(start: () => Worker, idleMs: number = IDLE_MS): Thread<Offered> {
  let running: Running | undefined
  let idleTimer: NodeJS.Timeout | undefined
  let lastId = 0
  let termination: { reason: unknown } | undefined
  const unfinished = new Set<Promise<unknown>>()

  function begin(): Running {
    const worker = start()
    const waiting: Running['waiting'] = new Map()
    let cause: unknown = new Error('The worker thread ended')
    worker.on('error', (error) => (cause = error))
    worker.on('message', (answer: Answer) => {
      const caller = waiting.get(answer.id)
      waiting.delete(answer.id)
      if ('result' in answer) caller?.resolve(answer.result as never)
      else if ('error' in answer) caller?.reject(answer.error)
      else caller?.reject(new Refusal(answer.refusal.code, answer.refusal.detail, answer.refusal.options))
      if (waiting.size === 0) idleTimer = setTimeout(retire, idleMs).unref()
    })
    const ended = new Promise<void>((resolve) =>
      worker.once('exit', () => {
        if (running?.worker === worker) running = undefined
        for (const caller of waiting.values()) caller.reject(termination?.reason ?? cause)
        resolve()
      }),
    )
    return { worker, waiting, ended }
  }

  function track<Result>(promise: Promise<Result>): Promise<Result> {
    unfinished.add(promise)
    return promise.finally(() => unfinished.delete(promise))
  }

  function retire(): void {
    clearTimeout(idleTimer)
    if (!running) return
    running.worker.postMessage('close' satisfies Request)
    void track(running.ended)
    running = undefined
  }

  return {
    call: (name, ...parameters) =>
      track(
        new Promise((resolve, reject) => {
          if (termination) throw termination.reason
          if (running && running.waiting.size >= MAX_WAITING_CALLS) throw shed('threads')
          clearTimeout(idleTimer)
          running ??= begin()
          running.worker.postMessage({ id: ++lastId, name, parameters } satisfies Request)
          running.waiting.set(lastId, { resolve, reject })
        }),
      ),
    async terminate(reason) {
      termination = { reason }
      clearTimeout(idleTimer)
      await running?.worker.terminate()
      await Promise.allSettled(unfinished)
    },
    async close() {
      await Promise.allSettled(unfinished)
      retire()
      await Promise.allSettled(unfinished)
    },
  }
}
