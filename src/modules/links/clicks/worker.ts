// The entry point of the thread that writes clicks. It is asked one thing at a time. A failure ends it, and the next
// task starts another.
import { on } from 'node:events'
import { deserialize } from 'node:v8'
import { parentPort, workerData } from 'node:worker_threads'
import { openDatabase } from '../../../platform/db/open.ts'
import { countRound, storeBatch } from './ledger.ts'
import type { ClickTables } from './tables.ts'

export type Task = { do: 'store'; id: string; serialized: Uint8Array } | { do: 'count' } | { do: 'close' }

const port = parentPort
if (!port) throw new Error('This file runs only as a worker thread')

const db = await openDatabase<ClickTables>(workerData, (error) => {
  throw error
})

try {
  for await (const [task] of on(port, 'message') as AsyncIterable<[Task]>) {
    if (task.do === 'close') break
    const work = task.do === 'count' ? countRound(db) : storeBatch(db, task.id, deserialize(task.serialized))
    port.postMessage(await work)
  }
} finally {
  await db.close()
}
