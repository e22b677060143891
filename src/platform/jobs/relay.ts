import { createHash } from 'node:crypto'
import type { Queue } from 'bullmq'
import { DAY_MS, SECOND_MS } from '../clock.ts'
import type { RedisClient } from '../redis/clients.ts'
import type { Job } from './job.ts'
import { findOffered, hasUnoffered, type Offer, takeUnoffered } from './relay-store.ts'
import type { RunnerDeps } from './running-jobs.ts'

const PAGE_ROWS = 200
const SWEEP_EVERY_MS = 5 * SECOND_MS

/** For bull-board. The outbox is what keeps a dead letter. */
const KEEP_FINISHED = { removeOnComplete: { count: 100 }, removeOnFail: { count: 1000, age: (30 * DAY_MS) / 1000 } }

/** The payload stays in the database. */
export interface BullData {
  row: string
}

export interface Broker {
  client: RedisClient
  isAway(): boolean
  prefix: string
  queue(name: string): Queue<BullData>
}

/** Feeds BullMQ from the outbox. It offers only jobs that this process knows, so those of a module that is off wait. */
export interface Relay {
  /** Offers the due rows that no relay has offered yet. */
  offerNew(): Promise<void>
  /** Offers again what BullMQ has lost. */
  sweep(): Promise<void>
  /** True for one process in each period, and for the first to ask after Redis was emptied. */
  takeSweepTurn(): Promise<boolean>
}

type Look = 'first' | 'quick' | 'thorough'
/** A job that was lost or handed back has waited its turn already, so it goes `ahead` of the others of its priority. */
type Need = 'none' | 'last' | 'ahead'

export function createRelay({ db, clock, registrations }: RunnerDeps, broker: Broker): Relay {
  const names = (): string[] => [...registrations.keys()]
  const jobOf = (row: Offer): Job<unknown> => registrations.get(row.name)?.job as Job<unknown>

  /**
   * Adding an id that BullMQ knows does nothing, so what is left of a finished job is removed first. A sweep's `thorough`
   * look also finds a job that is stored and in no list, as when Redis has evicted some keys.
   */
  async function needOf(queue: Queue<BullData>, row: Offer, look: Look): Promise<Need> {
    const id = `j${row.id}`
    const [name, finishedOn, result] = await broker.client.hmget(queue.toKey(id), 'name', 'finishedOn', 'returnvalue')
    if (name !== null) {
      if (finishedOn === null && !(look === 'thorough' && (await queue.getJobState(id)) === 'unknown')) return 'none'
      await queue.remove(id)
    } else if (look !== 'first' && (await broker.client.exists(queue.toKey(id)))) {
      // BullMQ has moved a job whose record was lost, and so made a nameless one that holds the id.
      await queue.remove(id)
    }
    return look === 'first' && result === null ? 'last' : 'ahead'
  }

  /** Returns how many BullMQ did not have. */
  async function offer(rows: Offer[], look: Look): Promise<number> {
    let added = 0
    rows.sort((a, b) => a.priority - b.priority || (a.id < b.id ? -1 : 1))
    for (const name of new Set(rows.map((row) => jobOf(row).queue))) {
      const queue = broker.queue(name)
      const ofQueue = rows.filter((row) => jobOf(row).queue === name)
      const needs = await Promise.all(ofQueue.map((row) => needOf(queue, row, look)))
      const jobs = ofQueue.flatMap((row, index) => {
        if (needs[index] === 'none') return []
        const opts = {
          jobId: `j${row.id}`,
          priority: needs[index] === 'ahead' ? row.priority - 1 : row.priority,
          attempts: Math.max(1, jobOf(row).maxAttempts - row.attempts),
          backoff: { type: 'outbox' },
          ...KEEP_FINISHED,
        }
        return { name: row.name, data: { row: row.id }, opts }
      })
      if (jobs.length > 0) await queue.addBulk(jobs)
      added += jobs.length
    }
    return added
  }

  return {
    async offerNew() {
      let isMore = await hasUnoffered(db.primary, names(), clock.now())
      while (isMore) {
        // If this process dies between the two steps, the next sweep finds these rows.
        const rows = await db.transaction((tx) => takeUnoffered(tx, names(), clock.now(), PAGE_ROWS))
        await offer(rows, 'first')
        isMore = rows.length === PAGE_ROWS
      }
    },
    async sweep() {
      // The dearer check goes on only while it finds something. A job that is stuck soon counts among the oldest.
      let look: Look = 'thorough'
      for (let afterId: string | undefined = ''; afterId !== undefined; ) {
        const rows = await findOffered(db.primary, names(), clock.now(), afterId, PAGE_ROWS)
        afterId = rows[PAGE_ROWS - 1]?.id
        look = (await offer(rows, look)) > 0 ? 'thorough' : 'quick'
      }
    },
    async takeSweepTurn() {
      const known = createHash('sha256').update(names().sort().join()).digest('hex').slice(0, 12)
      return (await broker.client.set(`${broker.prefix}sweep:${known}`, '', 'PX', SWEEP_EVERY_MS, 'NX')) === 'OK'
    },
  }
}
