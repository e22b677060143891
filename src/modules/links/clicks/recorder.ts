import { serialize } from 'node:v8'
import { SECOND_MS } from '../../../platform/clock.ts'
import type { Logger } from '../../../platform/telemetry/logger.ts'
import type { Thread } from '../../../platform/threads/thread.ts'
import type { ProxySettings, VisitorRequest } from '../visitors/origins.ts'
import { type ClickedLink, createClickBuffer } from './buffer.ts'
import { QUARTER_MS, startOf } from './tables.ts'
import type { ClickCalls } from './worker.ts'

/** The rest of the second is for the write, so that a crash loses no click that is older. */
const STORE_EVERY_MS = 0.75 * SECOND_MS
const COUNT_EVERY_MS = 5 * SECOND_MS
const RETRY_AFTER_MS = 3 * SECOND_MS
const MAX_WAITING_BYTES = 64 * 1024 * 1024
/** What a waiting batch costs beyond its bytes. */
const BATCH_OVERHEAD_BYTES = 1024

export interface ClickRecorder {
  /** Never waits and never throws. */
  record(link: ClickedLink, request: VisitorRequest, nowMs: number, variantId?: string): void
  /** Resolves once every click recorded so far is in the totals and the periods. After a rejection the clicks still wait. */
  flush(): Promise<void>
  /** Counts, soon, the batches that a process stored before it crashed. */
  catchUp(): void
  stop(): Promise<void>
  /** Clicks since the start, by what has become of them. */
  counts(): { waiting: number; stored: number; dropped: number }
}

export interface RecorderDeps {
  writer: Thread<ClickCalls>
  log: Pick<Logger, 'error'>
  proxies: ProxySettings
  newId(): string
  maxWaitingBytes?: number
  /** The start of the oldest month whose raw clicks are kept. */
  rawKeptFrom?(): number
}

interface WaitingBatch {
  id: string
  size: number
  serialized: Uint8Array
  quarterAt: number
  /** A write of it has begun, and may have committed even if it failed. */
  isInDoubt?: boolean
}

export function createClickRecorder(deps: RecorderDeps): ClickRecorder {
  const { writer, log, newId, maxWaitingBytes = MAX_WAITING_BYTES } = deps
  const buffer = createClickBuffer(deps.proxies)
  /** A batch stays here until the worker says that it is durable. */
  const batches: WaitingBatch[] = []
  const counts = { waiting: 0, stored: 0, dropped: 0 }
  let waitingBytes = 0
  let hasUncounted = false
  let quarterAt = 0
  let nextCountAt = 0
  let summing: Promise<void> | undefined
  let nextTryAt = 0
  let timer: NodeJS.Timeout | undefined
  let lastTurn: Promise<unknown> = Promise.resolve()
  let isTicking = false
  let isStopping = false

  function seal(): void {
    const size = buffer.size()
    if (size === 0) return
    const clicks = buffer.take()
    if (waitingBytes >= maxWaitingBytes) {
      counts.waiting -= size
      counts.dropped += size
      return
    }
    const serialized = serialize(clicks)
    batches.push({ id: newId(), size, serialized, quarterAt })
    waitingBytes += serialized.length + BATCH_OVERHEAD_BYTES
  }

  async function storeAll(): Promise<void> {
    seal()
    for (let batch = batches[0]; batch; batch = batches[0]) {
      // Only its stored row keeps a batch from counting twice, and past its month that row may be gone.
      const isDropped = batch.isInDoubt && batch.quarterAt < (deps.rawKeptFrom?.() ?? 0)
      batch.isInDoubt = true
      if (!isDropped) await writer.call('store', batch.id, batch.serialized)
      batches.shift()
      waitingBytes -= batch.serialized.length + BATCH_OVERHEAD_BYTES
      counts.waiting -= batch.size
      counts[isDropped ? 'dropped' : 'stored'] += batch.size
      hasUncounted = true
    }
  }

  /** Stores again between rounds of counting, so that a backlog never keeps new clicks in memory. */
  async function write(mustCount: boolean): Promise<void> {
    await storeAll()
    if (!hasUncounted || (!mustCount && performance.now() < nextCountAt)) return
    nextCountAt = performance.now() + COUNT_EVERY_MS
    for (;;) {
      const { hasMore, damagedIds } = await writer.call('count')
      if (damagedIds.length > 0) log.error({ batches: damagedIds }, 'damaged click batches were not counted')
      hasUncounted = hasMore
      if (!hasMore) break
      await storeAll()
    }
    if (!mustCount) sumUpIfDue()
  }

  function writeInTurn(mustCount: boolean): Promise<void> {
    const turn = lastTurn.then(() => write(mustCount))
    lastTurn = turn.catch(() => {})
    return turn
  }

  /** Goes on beside the storing and counting, which must not wait for it. The worker says when it is due. */
  function sumUpIfDue(): void {
    summing ??= writer
      .call('sumUp', false)
      .catch((error: unknown) => log.error({ err: error }, 'clicks cannot be added to the statistics, and wait'))
      .finally(() => (summing = undefined))
  }

  async function tick(): Promise<void> {
    if (isTicking || performance.now() < nextTryAt) return
    if (counts.waiting === 0 && !hasUncounted) {
      clearInterval(timer)
      timer = undefined
      return
    }
    isTicking = true
    try {
      await writeInTurn(false)
    } catch (error) {
      nextTryAt = performance.now() + RETRY_AFTER_MS
      log.error({ err: error, ...counts }, 'clicks cannot be written, and wait')
    }
    isTicking = false
  }

  function wake(): void {
    if (isStopping || timer) return
    timer = setInterval(tick, STORE_EVERY_MS)
    // A worker takes a while to start. If it cannot, the first write says so.
    writer.call('start').catch(() => {})
  }

  return {
    record(link, request, nowMs, variantId) {
      if (nowMs < quarterAt || nowMs >= quarterAt + QUARTER_MS) {
        seal()
        quarterAt = startOf(nowMs, QUARTER_MS)
      }
      counts.waiting++
      if (buffer.add(link, request, nowMs, variantId)) seal()
      wake()
    },
    async flush() {
      await writeInTurn(true)
      if (counts.stored > 0) await writer.call('sumUp', true)
    },
    catchUp() {
      hasUncounted = true
      wake()
    },
    async stop() {
      isStopping = true
      clearInterval(timer)
      // A second try gets a new worker.
      await writeInTurn(true)
        .catch(() => writeInTurn(true))
        .catch((error: unknown) => log.error({ err: error, lost: counts.waiting }, 'clicks could not be written'))
      // If that is not due, the next process does it.
      if (counts.stored > 0) sumUpIfDue()
      await writer.close()
    },
    counts: () => counts,
  }
}
