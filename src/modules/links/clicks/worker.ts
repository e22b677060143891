// The thread that writes and counts clicks.
import { deserialize } from 'node:v8'
import { workerData } from 'node:worker_threads'
import { MINUTE_MS } from '../../../platform/clock.ts'
import type { Database, DatabaseLocation } from '../../../platform/db/database.ts'
import { openDatabase } from '../../../platform/db/open.ts'
import { Outage } from '../../../platform/outage.ts'
import { answerCalls } from '../../../platform/threads/answer-calls.ts'
import { countRound, FEW_LINKS, type Round, storeBatch, sumRound } from './ledger.ts'
import { createRedactor, type RedactionSettings } from './redaction.ts'
import type { ClickTables } from './tables.ts'

export interface ClickWorkerData extends RedactionSettings {
  location: DatabaseLocation
}

const { location, ...settings }: ClickWorkerData = workerData
let opening: Promise<Database<ClickTables>> | undefined
const redact = createRedactor(settings)
/** A link's periods cost the same to write for one click as for many, so with many links they wait for a minute's. */
let busySince: number | undefined
let lastSum: Promise<void> = Promise.resolve()

/** A lost connection fails the next call, which is tried again. */
function onError(error: unknown): void {
  if (!(error instanceof Outage)) throw error
}

/** Opened by the calls, so that during an outage each try costs a connection and not a new thread. */
function database(): Promise<Database<ClickTables>> {
  opening ??= openDatabase<ClickTables>(location, onError).catch((error: unknown) => {
    opening = undefined
    throw error
  })
  return opening
}

async function sumAll(): Promise<void> {
  busySince = undefined
  while (await sumRound(await database()));
}

const calls = {
  start: async (): Promise<void> => void (await database()),
  store: async (id: string, serialized: Uint8Array): Promise<void> =>
    storeBatch(await database(), id, await redact(deserialize(serialized))),
  async count(): Promise<Round> {
    const round = await countRound(await database())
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
await (await opening)?.close()
