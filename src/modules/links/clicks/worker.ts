// The thread that writes and counts clicks.
import { deserialize } from 'node:v8'
import { workerData } from 'node:worker_threads'
import { openDatabase } from '../../../platform/db/open.ts'
import { answerCalls } from '../../../platform/threads/answer-calls.ts'
import { countRound, type Round, storeBatch } from './ledger.ts'
import type { ClickTables } from './tables.ts'

const db = await openDatabase<ClickTables>(workerData, (error) => {
  throw error
})

const calls = {
  store: (id: string, serialized: Uint8Array): Promise<void> => storeBatch(db, id, deserialize(serialized)),
  count: (): Promise<Round> => countRound(db),
}

export type ClickCalls = typeof calls

await answerCalls(calls)
await db.close()
