import { setImmediate as nextTurn } from 'node:timers/promises'
import { SECOND_MS } from '../../../platform/clock.ts'
import type { Database } from '../../../platform/db/database.ts'
import type { Logger } from '../../../platform/telemetry/logger.ts'
import type { ImpressionRow, RankingTables } from './tables.ts'

/** Impressions wait in memory, so a crash loses the last second of them. */
export interface ImpressionLog {
  /** Never waits and never fails: when too many are waiting, the page is dropped and counted. */
  add(page: ImpressionRow): void
  /** The viewer's pages that this process has not written yet. */
  waitingFor(viewerId: string): ImpressionRow[]
  /** Resolves once every page so far is written or dropped. */
  flush(): Promise<void>
}

export const MAX_WAITING_PAGES = 10_000
const BATCH_PAGES = 200

export function createImpressionLog(
  db: Database<RankingTables>,
  log: Logger,
  count: (outcome: 'written' | 'dropped', pages: number) => void,
): ImpressionLog {
  const waiting: ImpressionRow[] = []
  const byViewer = new Map<string, ImpressionRow[]>()
  let timer: NodeJS.Timeout | undefined
  let writing = Promise.resolve()

  async function write(batch: ImpressionRow[]): Promise<void> {
    try {
      await db.transaction((tx) => tx.insertInto('impressions').values(batch).execute())
      count('written', batch.length)
    } catch (error) {
      count('dropped', batch.length)
      log.warn({ err: error }, 'could not log impressions')
    }
    for (const { viewer_id } of batch) {
      const pages = byViewer.get(viewer_id)
      pages?.shift()
      if (pages?.length === 0) byViewer.delete(viewer_id)
    }
  }

  function flush(): Promise<void> {
    writing = writing.then(async () => {
      clearTimeout(timer)
      timer = undefined
      for (let left = waiting.length; left > 0; left -= BATCH_PAGES) {
        await write(waiting.splice(0, Math.min(left, BATCH_PAGES)))
        await nextTurn()
      }
    })
    return writing
  }

  return {
    add(page) {
      if (waiting.length >= MAX_WAITING_PAGES) return count('dropped', 1)
      waiting.push(page)
      const pages = byViewer.get(page.viewer_id)
      if (pages) pages.push(page)
      else byViewer.set(page.viewer_id, [page])
      timer ??= setTimeout(flush, SECOND_MS).unref()
    },
    waitingFor: (viewerId) => byViewer.get(viewerId) ?? [],
    flush,
  }
}
