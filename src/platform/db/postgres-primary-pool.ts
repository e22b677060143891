import type pg from 'pg'
import { Outage } from '../outage.ts'
import { Overload } from '../overload.ts'
import { isSameHistory, readIdentity } from './postgres-identity.ts'
import { createPool, type Pool } from './postgres-pool.ts'
import type { Primary, Server } from './postgres-primary.ts'

export type PrimaryPool = Pick<Pool, 'withConnection' | 'counts' | 'end'>

/** Connections to whichever server is the primary. While there is none, nobody waits: all get an `Outage`. */
export function createPrimaryPool(primary: Primary, max: number): PrimaryPool {
  let server = primary.current()
  let pool = poolOf(server)
  let refusedBefore = 0

  function poolOf(target: Server): Pool {
    /** An address may lead to another server than it did a moment ago. */
    async function admit(client: pg.Client): Promise<void> {
      const identity = await readIdentity(client)
      if (identity.isWritable && isSameHistory(identity, target)) return
      primary.doubt(true)
      throw new Error('its address no longer leads to the primary')
    }
    return createPool(target.url, max, () => primary.doubt(), { admit, onAnswer: () => primary.heardFrom(target) })
  }

  const stopListening = primary.onChange(() => {
    const { isUp, reason } = primary.state()
    // A migration or a copy of hours is not thrown away for a silence that may pass.
    if (!isUp) return pool.interrupt(new Outage(`The database does not answer: ${reason}`))
    if (primary.current() === server) return
    pool.abandon(new Outage('The database has a new primary'))
    refusedBefore += pool.counts().refused
    server = primary.current()
    pool = poolOf(server)
  })

  return {
    async withConnection(limitMs, use) {
      primary.current()
      try {
        return await pool.withConnection(limitMs, use)
      } catch (error) {
        if (error instanceof Outage && !(error instanceof Overload)) primary.doubt()
        throw error
      }
    },
    counts() {
      const counts = pool.counts()
      return { ...counts, refused: refusedBefore + counts.refused }
    },
    end() {
      stopListening()
      return pool.end()
    },
  }
}
