import { setTimeout as sleep } from 'node:timers/promises'
import { SECOND_MS } from '../clock.ts'
import { placeOf } from '../config/addresses.ts'
import { MAX_LAG_MS, OTHER_HISTORY } from './replica.ts'
import { createReplicaPool, describeReplicaError, SILENCE_LIMIT_MS } from './replica-pool.ts'
import { hasReached, type PrimaryPosition, type ReplicaPosition, readReplicaPosition } from './replica-positions.ts'

const LOOK_EVERY_MS = 50

export interface ReplicaReport {
  isFit: boolean
  detail: string
}

/** Gives a replica as long to reach the primary's position as a stale read would. Changes nothing. */
export async function inspectReplica(url: string, primary: PrimaryPosition): Promise<ReplicaReport> {
  const pool = createReplicaPool(url, 1, SILENCE_LIMIT_MS)
  const look = (): Promise<ReplicaPosition> => pool.withConnection(({ send }) => readReplicaPosition(send))
  const place = placeOf(url)
  const skipped = (reason: string): ReplicaReport => ({ isFit: false, detail: `${place} is skipped: ${reason}` })
  try {
    let position = await look()
    if (position.unfitness) return skipped(position.unfitness)
    if (!primary.isMarked)
      return { isFit: true, detail: `${place} is a standby. Whether of this primary shows once a server uses it` }
    for (const untilMs = performance.now() + MAX_LAG_MS; performance.now() < untilMs; position = await look()) {
      if (hasReached(position, primary)) return { isFit: true, detail: `${place} follows the primary and keeps up` }
      await sleep(LOOK_EVERY_MS)
    }
    if (position.history !== primary.history) return skipped(OTHER_HISTORY)
    const behindKb = Math.ceil((primary.offset - position.offset) / 1024)
    return skipped(`it lags by more than ${MAX_LAG_MS / SECOND_MS} seconds, and ${behindKb} KiB of log`)
  } catch (error) {
    return { isFit: false, detail: describeReplicaError(url, error) }
  } finally {
    await pool.end()
  }
}
