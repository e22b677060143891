import { expect } from 'vitest'
import { repairJob } from '../../src/modules/feed/delivery/jobs.ts'
import { switchMode } from '../../src/modules/feed/delivery/modes.ts'
import { findSender } from '../../src/modules/feed/delivery/senders.ts'
import { DAY_MS, HOUR_MS } from '../../src/platform/clock.ts'
import { choose } from './feed-model.ts'

const MOST_JOBS = 1000
const REPAIR = { name: repairJob.name, payload: null }

/** What a queue does at its worst. It stands still unless one of these actions works it. */
export function actionsOfQueue({ feed, waiting, run, advance, seen }) {
  const finished = []
  const { transaction } = feed.db
  let intercept
  let resume
  feed.db = { ...feed.db, transaction: (work) => intercept?.(work) ?? transaction(work) }

  const take = (pick) => waiting.splice(pick % waiting.length, 1)[0]
  async function work(job) {
    await run(job)
    if (finished.push(job) > MOST_JOBS) throw new Error(`The queue never ends: ${JSON.stringify(job)}`)
  }
  async function drain() {
    while (waiting.length > 0) await work(waiting.shift())
  }

  /** Starts a job, and holds it before one of its transactions, with whatever it has read by then. */
  async function stall(_, pick) {
    if (resume || waiting.length === 0) return
    const job = take(pick)
    let passes = (pick >> 4) % 2
    const crash = new Error('The worker died')
    await new Promise((stalled, failed) => {
      intercept = (held) => {
        if (passes-- > 0) return undefined
        intercept = undefined
        stalled()
        seen.add(`slow ${job.name}`)
        return new Promise((go, die) => {
          resume = (dies) => {
            resume = undefined
            if (dies) die(crash)
            else go(transaction(held))
            return running
          }
        })
      }
      const running = work(job).catch((error) => {
        if (error !== crash) throw error
        waiting.push(job)
      })
      running.then(stalled, failed)
    })
    intercept = undefined
  }

  async function writes(cause) {
    const { values } = await feed.delivery.metrics.inboxWrites.get()
    return values.filter(({ labels }) => !cause || labels.cause === cause).reduce((sum, { value }) => sum + value, 0)
  }
  const rows = (table) => feed.db.primary.selectFrom(table).selectAll()
  const unfinished = () => rows('deliveries').where('state', '=', 'waiting').execute()

  return {
    runJob: (_, pick) => waiting.length > 0 && work(take(pick)),
    repeatJob: (_, pick) => finished.length > 0 && run(choose(finished, pick)),
    doubleJob: (_, pick) => waiting.length > 0 && waiting.push(choose(waiting, pick)),
    loseJob: (_, pick) => waiting.length > 0 && take(pick),
    drain,
    stall,
    resume: (_, pick) => resume?.(pick % 4 === 0),
    repair: () => work(REPAIR),
    wait: (_, pick) => advance(choose([1, 2000, HOUR_MS, 2 * DAY_MS, 20 * DAY_MS], pick)),
    async switchMode(user, pick) {
      const [begun] = (await unfinished()).filter((each) => each.position !== '')
      if (begun) seen.add('switch in mid fan-out')
      const sender = await findSender(feed.db.primary, begun && pick % 4 > 0 ? begun.author_id : user.id)
      if (sender) await switchMode(feed, sender, sender.mode === 'push' ? 'pull' : 'push')
    },
    changePolicy(_, pick) {
      feed.delivery.policy = choose(['push', 'auto', 'pull', 'auto'], pick)
    },
    /** Every fan-out ends, at no more than one write for each post and follower, however often its jobs arrive. */
    async catchUp(followerCounts) {
      await resume?.(false)
      const owed = (await unfinished()).reduce((sum, { author_id }) => sum + followerCounts.get(author_id), 0)
      const before = await writes('fan-out')
      await drain()
      advance(HOUR_MS)
      await work(REPAIR)
      await drain()
      expect(await unfinished()).toEqual([])
      const after = await writes('fan-out')
      expect(after - before, 'extra writes').toBeLessThanOrEqual(owed)
      for (const job of finished.filter(({ name }) => name === 'feed.fan-out')) await run(job)
      expect(await writes('fan-out'), 'extra writes').toBe(after)
    },
  }
}
