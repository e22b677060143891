// The thread that writes and counts clicks.
import { deserialize } from 'node:v8'
import { workerData } from 'node:worker_threads'
import { MINUTE_MS } from '../../../platform/clock.ts'
import type { DatabaseLocation } from '../../../platform/db/database.ts'
import { openDatabase } from '../../../platform/db/open.ts'
import { answerCalls } from '../../../platform/threads/answer-calls.ts'
import { countRound, FEW_LINKS, type Round, storeBatch, sumRound } from './ledger.ts'
import { createRedactor, type RedactionSettings } from './redaction.ts'
import type { ClickTables } from './tables.ts'

export interface ClickWorkerData extends RedactionSettings {
  location: DatabaseLocation
}

const { location, ...settings }: ClickWorkerData = workerData
const db = await openDatabase<ClickTables>(location, (error) => {
  throw error
})
const redact = createRedactor(settings)
/** A link's periods cost the same to write for one click as for many, so with many links they wait for a minute's. */
let busySince: number | undefined
let lastSum: Promise<void> = Promise.resolve()

async function sumAll(): Promise<void> {
  busySince = undefined
  while (await sumRound(db));
}

const calls = {
  start(): void {},
  store: async (id: string, serialized: Uint8Array): Promise<void> =>
    storeBatch(db, id, await redact(deserialize(serialized))),
  async count(): Promise<Round> {
    const round = await countRound(db)
    if (round.links > FEW_LINKS) busySince ??= performance.now()
    return round
  },
  async sumUp(isUrgent: boolean): Promise<void> {
    if (!isUrgent && busySince !== undefined && performance.now() < busySince + MINUTE_MS) return
    lastSum = lastSum.then(sumAll, sumAll)
    await lastSum
  },
}

export type ClickCalls = typeof calls

await answerCalls(calls)
await db.close()
