import { toTime } from '../../../contracts/common.ts'
import type { JudgeStatus, LanguageList } from '../../../contracts/judge/abilities.ts'
import type { Processes } from '../../../platform/processes/processes.ts'
import type { Language } from '../languages/index.ts'
import { assessCapacity, type Capacity } from './capacity.ts'
import type { Host } from './host.ts'

/** Of real time, since liveness follows the database's clock and not the platform's. */
const FRESH_FOR_MS = 500

/** Returns the function that tells the capacity. However many ask, it reads the database twice a second at most. */
export function watchCapacity(
  processes: Processes,
  host: Host | undefined,
  offered: readonly Language[],
): () => Promise<Capacity> {
  let last: { askedAt: number; capacity: Promise<Capacity> } | undefined

  async function read(): Promise<Capacity> {
    const own = host && { id: processes.ownId, abilities: await host.abilities() }
    return assessCapacity(await processes.list(), own, offered)
  }

  return () => {
    const now = performance.now()
    if (!last || now - last.askedAt >= FRESH_FOR_MS) last = { askedAt: now, capacity: read() }
    return last.capacity
  }
}

export function toLanguageList({ working, waiting }: Capacity): LanguageList {
  return { items: working, next_cursor: null, waiting }
}

export function toJudgeStatus({ workers }: Capacity): JudgeStatus {
  return {
    workers: workers.map(({ id, command, host, pid, version, startedAt, abilities }) => ({
      ...{ id, command, host, pid, version },
      started_at: toTime(startedAt),
      ...(abilities ?? { sandbox: null, languages: [], slots: 0 }),
    })),
  }
}
