import { Worker } from 'node:worker_threads'
import type { DatabaseLocation } from '../../../platform/db/database.ts'
import { packagePath } from '../../../platform/package.ts'
import type { Round } from './ledger.ts'
import type { Task } from './worker.ts'

/** The main thread's end of the worker. Make one call at a time. A call rejects if the worker dies. */
export interface ClickWriter {
  store(id: string, serialized: Uint8Array): Promise<void>
  count(): Promise<Round>
  close(): Promise<void>
}

export function startClickWorker(location: DatabaseLocation): Worker {
  return new Worker(packagePath('dist/modules/links/clicks/worker.js'), { workerData: location })
}

/** Starts a worker when there is a task and none is running. */
export function createClickWriter(startWorker: () => Worker): ClickWriter {
  let running: { worker: Worker; ended: Promise<void> } | undefined
  let asked: { resolve(answer: never): void; reject(error: unknown): void } | undefined

  function start(): NonNullable<typeof running> {
    let cause: unknown = new Error('The click worker ended')
    const worker = startWorker()
    worker.on('message', (answer) => asked?.resolve(answer as never))
    worker.on('error', (error) => (cause = error))
    const ended = new Promise<void>((resolve) =>
      worker.once('exit', () => {
        running = undefined
        asked?.reject(cause)
        resolve()
      }),
    )
    return { worker, ended }
  }

  function ask<Answer>(task: Task): Promise<Answer> {
    return new Promise((resolve, reject) => {
      asked = { resolve, reject }
      running ??= start()
      running.worker.postMessage(task)
    })
  }

  return {
    store: (id, serialized) => ask({ do: 'store', id, serialized }),
    count: () => ask({ do: 'count' }),
    async close() {
      running?.worker.postMessage({ do: 'close' } satisfies Task)
      await running?.ended
    },
  }
}
