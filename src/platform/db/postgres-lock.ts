import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import type pg from 'pg'
import { SECOND_MS } from '../clock.ts'
import { StartupError } from '../startup-error.ts'
import type { Logger } from '../telemetry/logger.ts'
import { connectPostgres, LOCKS } from './postgres-connection.ts'

const CHECK_EVERY_MS = SECOND_MS
const ANSWER_LIMIT_MS = 15 * SECOND_MS
const LOCK_NOT_AVAILABLE = '55P03'
const KEY = `${LOCKS.instance}, hashtext(current_schema())`

/**
 * The wait covers the moment that the server needs to notice a killed holder. The keep-alives free the lock of a
 * holder whose whole machine has died, within 25 seconds.
 */
const SESSION_SETTINGS = `set lock_timeout = '2s'; set idle_session_timeout = 0;
  set tcp_keepalives_idle = 10; set tcp_keepalives_interval = 5; set tcp_keepalives_count = 3`

class LockTaken extends StartupError {}

/** An advisory lock on a connection of its own, which is taken again whenever that connection breaks. */
export async function lockPostgres(
  url: string,
  isShared: boolean,
  log: Logger,
): Promise<{ lost: AbortSignal; release(): Promise<void> }> {
  const name = `tokiba lock ${randomUUID()}`
  const lost = new AbortController()
  const released = new AbortController()
  let holder: pg.Client | undefined = await take(url, name, isShared)

  async function check(): Promise<void> {
    try {
      if (holder) return void (await holder.query('select'))
      holder = await take(url, name, isShared)
      log.info('the instance lock is held again')
    } catch (error) {
      if (error instanceof LockTaken) return lost.abort(error)
      if (holder) log.warn({ err: error }, 'the instance lock lost its connection')
      await holder?.end()
      holder = undefined
    }
  }

  const watching = (async () => {
    while (!lost.signal.aborted) {
      await sleep(CHECK_EVERY_MS, undefined, { signal: released.signal })
      await check()
    }
  })().catch(() => {})

  return {
    lost: lost.signal,
    async release() {
      released.abort()
      await watching
      await holder?.end()
    },
  }
}

async function take(url: string, name: string, isShared: boolean): Promise<pg.Client> {
  const client = await connectPostgres(url, { query_timeout: ANSWER_LIMIT_MS })
  try {
    await client.query(SESSION_SETTINGS)
    // After a cut in the network, the server may still hold this process's earlier session, and the lock with it.
    await client.query('select pg_terminate_backend(pid) from pg_stat_activity where application_name = $1', [name])
    await client.query(`select set_config('application_name', $1, false)`, [name])
    await client.query(`select pg_advisory_lock${isShared ? '_shared' : ''}(${KEY})`)
    return client
  } catch (error) {
    await client.end()
    if ((error as pg.DatabaseError).code !== LOCK_NOT_AVAILABLE) throw error
    throw new LockTaken(
      isShared
        ? 'Another Tokiba is running on this database without Redis. Stop it, and give every process the same TOKIBA_REDIS_URL'
        : 'Another Tokiba is running on this database. Without Redis, only one serve or worker can run: set TOKIBA_REDIS_URL for all of them',
    )
  }
}
