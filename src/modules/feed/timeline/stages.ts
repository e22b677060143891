import { MINUTE_MS, SECOND_MS } from '../../../platform/clock.ts'
import type { User } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import type { OptionalStage } from './reading.ts'

/** One request's way through the stages. */
export interface Read {
  feed: FeedContext
  viewer: User
  degraded: Set<OptionalStage | 'subjects'>
}

type RequiredStage = 'follows' | 'merge' | 'light' | 'diversity' | 'check' | 'present'

/** A call that never ends gives its place back after this many deadlines. */
const ABANDON_AFTER = 20
const LATE = Symbol('late')

function record({ feed }: Read, stage: RequiredStage | OptionalStage, startMs: number, result: unknown): void {
  const { stages, items } = feed.reading.metrics
  stages.observe({ stage }, (performance.now() - startMs) / SECOND_MS)
  if (Array.isArray(result)) items.inc({ stage }, result.length)
}

/** A stage whose failure fails the read. */
export async function required<Result>(
  read: Read,
  stage: RequiredStage,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  const startMs = performance.now()
  const result = await work()
  record(read, stage, startMs, result)
  return result
}

export function degrade({ feed, degraded }: Read, stage: OptionalStage | 'subjects', cause: string): undefined {
  if (!degraded.has(stage)) feed.reading.metrics.degraded.inc({ stage, cause })
  degraded.add(stage)
}

/** Without the subject port, posts with a subject are missing or stay covered. */
export const onSubjectsDown = (read: Read) => (): void => degrade(read, 'subjects', 'error')

/**
 * A stage that may fail alone. Undefined when it fails, misses its deadline or has too many calls under way. A read
 * tries a stage that has failed no more, so it waits for each deadline at most once.
 */
export async function optional<Result>(
  read: Read,
  stage: OptionalStage,
  work: () => Promise<Result>,
): Promise<Result | undefined> {
  if (read.degraded.has(stage)) return undefined
  const { limits, stages, log } = read.feed.reading
  const state = stages.get(stage) ?? { running: 0, quietUntil: 0 }
  stages.set(stage, state)
  if (state.running >= limits.concurrency) return degrade(read, stage, 'busy')

  const startMs = performance.now()
  const deadlineMs = limits.deadlinesMs[stage]
  let timer: NodeJS.Timeout | undefined
  let holdsPlace = true
  function release(): void {
    clearTimeout(timer)
    if (holdsPlace) state.running--
    holdsPlace = false
  }
  state.running++
  let result: Result | typeof LATE | undefined
  try {
    result = await new Promise<Result | typeof LATE>((resolve, reject) => {
      timer = setTimeout(() => {
        // An answer that arrived while the event loop was busy is read first.
        setImmediate(resolve, LATE)
        timer = setTimeout(release, ABANDON_AFTER * deadlineMs).unref()
      }, deadlineMs)
      Promise.resolve().then(work).then(resolve, reject).then(release)
    })
    return result === LATE ? degrade(read, stage, 'deadline') : result
  } catch (error) {
    const nowMs = read.feed.clock.now()
    if (nowMs >= state.quietUntil) {
      log.warn({ err: error, stage }, 'a stage of the feed failed')
      state.quietUntil = nowMs + MINUTE_MS
    }
    return degrade(read, stage, 'error')
  } finally {
    record(read, stage, startMs, result)
  }
}
