import { setTimeout as sleep } from 'node:timers/promises'
import type { JudgeAbilities } from '../../../contracts/judge/abilities.ts'
import { SECOND_MS } from '../../../platform/clock.ts'
import { Postponement } from '../../../platform/jobs/job.ts'
import type { JudgeContext } from '../context.ts'
import { findObstacles, type Grader, juryOf, type Task } from '../grading/index.ts'
import { type Capacity, hasLanguage, isPortable, machinesFor } from './capacity.ts'

const HAND_BACK_MS = 100
const UNAVAILABLE_RETRY_MS = 10 * SECOND_MS

/**
 * This machine's grader, or a `Postponement` if the job is better left to another. A task that no machine can judge
 * stays here, and ends as JE with the reason.
 */
export async function requireFitHost(
  { host, capacity }: JudgeContext,
  task: Task,
  language: string,
  signal: AbortSignal,
): Promise<Grader> {
  // No verdict is right for a language that does not work here. Another worker has it, or the operator can bring it back.
  if (!host || !(await host.offers(language))) {
    const { workers, working } = await capacity()
    const mayWorkElsewhere = hasLanguage(working, language) || workers.some(({ abilities }) => !abilities)
    return handBack(`${language} does not work here`, mayWorkElsewhere, signal)
  }
  const grader = await host.grader()
  const needed = [language, ...juryOf(task).map(({ program }) => program.language)]
  const own = { ...(await host.abilities()), languages: await Promise.all(needed.map(grader.examine)) }
  const better = findBetterWorker(own, await capacity(), task, language)
  return better ? handBack('another worker suits it better', better === 'live', signal) : grader
}

/** A native worker is preferred to a portable one. One that is restarting is waited for only if this one cannot judge. */
export function findBetterWorker(
  own: JudgeAbilities,
  capacity: Capacity,
  task: Task,
  language: string,
): 'live' | 'restarting' | undefined {
  const canJudge = (machine: JudgeAbilities): boolean => findObstacles(machine, task, language).length === 0
  const isAble = canJudge(own)
  if (isAble && !isPortable(own)) return undefined
  const fit = machinesFor(capacity, language).filter(canJudge)
  const live = capacity.workers.flatMap(({ abilities }) => (abilities && fit.includes(abilities) ? abilities : []))
  if (isAble) return live.some((machine) => !isPortable(machine)) ? 'live' : undefined
  if (live.length > 0 || capacity.workers.some(({ abilities }) => !abilities)) return 'live'
  return fit.length > 0 ? 'restarting' : undefined
}

async function handBack(reason: string, isAnotherLive: boolean, signal: AbortSignal): Promise<never> {
  // Holding the slot for a moment keeps this worker from churning through a backlog that is another's to judge.
  if (isAnotherLive) await sleep(HAND_BACK_MS, undefined, { signal })
  throw new Postponement(reason, isAnotherLive ? HAND_BACK_MS : UNAVAILABLE_RETRY_MS)
}
