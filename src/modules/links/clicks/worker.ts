// The entry point of the thread that writes clicks. It is asked one thing at a time. A failure ends it, and so closes
// its connections; the recorder then starts another.
import { deserialize } from 'node:v8'
import { parentPort, workerData } from 'node:worker_threads'
import { openDatabase } from '../../../platform/db/open.ts'
import { countRound, type Round, storeBatch } from './ledger.ts'
import type { ClickTables } from './tables.ts'

export type Task = { do: 'store'; id: string; serialized: Uint8Array } | { do: 'count' } | { do: 'close' }

const port = parentPort
if (!port) throw new Error('This file runs only as a worker thread')

const db = await openDatabase<ClickTables>(workerData, (error) => {
  throw error
})

async function perform(task: Task): Promise<Round | null> {
  if (task.do === 'count') return countRound(db)
  if (task.do === 'store') await storeBatch(db, task.id, deserialize(task.serialized))
  return null
}

port.on('message', async (task: Task) => {
  let isEnding = true
  try {
    port.postMessage(await perform(task))
    isEnding = task.do === 'close'
  } finally {
    if (isEnding) await db.close()
  }
  if (isEnding) port.close()
})
