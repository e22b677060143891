import type { Database } from '../db/database.ts'
import type { SharedState } from '../shared-state.ts'
import type { Logger } from '../telemetry/logger.ts'
import { noteReached, readNamespace, wasReached } from './namespace.ts'

/** An address that has worked for this installation is an outage when it fails. Any other is taken for a mistake. */
export async function openRedis(url: string, db: Database, log: Logger): Promise<SharedState> {
  const { openRedisState } = await import('./redis-state.ts')
  const isKnown = await wasReached(db, url)
  const state = await openRedisState(url, await readNamespace(db), log, isKnown)
  try {
    if (!isKnown) await noteReached(db, url)
    return state
  } catch (error) {
    await state.close()
    throw error
  }
}
