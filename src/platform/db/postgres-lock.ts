import { randomUUID } from 'node:crypto'
import type pg from 'pg'
import { SECOND_MS } from '../clock.ts'
import { StartupError } from '../startup-error.ts'
import type { Logger } from '../telemetry/logger.ts'
import { LOCKS } from './advisory-locks.ts'
import { dial, hangUp, postgresError } from './postgres-connection.ts'
import { isSameHistory, readIdentity } from './postgres-identity.ts'
import { followPrimary, type Server } from './postgres-primary.ts'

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

/** An advisory lock on a connection of its own, which is taken again whenever that breaks or the primary changes. */
export async function lockPostgres(
  url: string,
  isShared: boolean,
  log: Logger,
): Promise<{ lost: AbortSignal; release(): Promise<void> }> {
  const name = `tokiba lock ${randomUUID()}`
  const lost = new AbortController()
  const primary = await followPrimary(url)
  /** The last try for the lock. Aborting `cut` ends it, and frees the lock if it has that. */
  let attempt: { server: Server; cut: AbortController } | undefined
  let holder: pg.Client | undefined
  let checking: Promise<void> | undefined
  let isReleased = false

  async function acquire(): Promise<void> {
    attempt = { server: primary.current(), cut: new AbortController() }
    holder = await take(attempt.server, name, isShared, attempt.cut.signal)
  }

  async function check(): Promise<void> {
    try {
      await holder?.query('select')
      if (holder) return
    } catch (error) {
      if (!isReleased) log.warn({ reason: (error as Error).message }, 'the instance lock lost its connection')
      attempt?.cut.abort()
      holder = undefined
    }
    if (isReleased) return
    try {
      await acquire()
      log.info('the instance lock is held again')
    } catch (error) {
      if (error instanceof LockTaken) lost.abort(error)
    }
  }

  function checkUnlessBusy(): void {
    if (!isReleased && !lost.signal.aborted) checking ??= check().finally(() => (checking = undefined))
  }

  try {
    await acquire()
  } catch (error) {
    await primary.release()
    throw error instanceof StartupError ? error : postgresError(url, error)
  }
  const timer = setInterval(checkUnlessBusy, CHECK_EVERY_MS)
  const stopListening = primary.onChange(() => {
    // A silent server may still hold the lock, and keep it for this process. A former primary's is worth nothing.
    if (!primary.state().isUp) return
    if (primary.current() !== attempt?.server) attempt?.cut.abort()
    checkUnlessBusy()
  })

  return {
    lost: lost.signal,
    async release() {
      isReleased = true
      clearInterval(timer)
      stopListening()
      if (holder) await hangUp(holder)
      attempt?.cut.abort()
      await Promise.all([checking, primary.release()])
    },
  }
}

async function take(server: Server, name: string, isShared: boolean, cut: AbortSignal): Promise<pg.Client> {
  const client = await dial(server.url, { query_timeout: ANSWER_LIMIT_MS }, cut)
  try {
    // A standby grants advisory locks too.
    const identity = await readIdentity(client)
    if (!identity.isWritable || !isSameHistory(identity, server)) throw new Error('it is no longer the primary')
    await client.query(SESSION_SETTINGS)
    // After a cut in the network, the server may still hold this process's earlier session, and the lock with it.
    await client.query('select pg_terminate_backend(pid) from pg_stat_activity where application_name = $1', [name])
    await client.query(`select set_config('application_name', $1, false)`, [name])
    await client.query(`select pg_advisory_lock${isShared ? '_shared' : ''}(${KEY})`)
    return client
  } catch (error) {
    await hangUp(client)
    if ((error as pg.DatabaseError).code !== LOCK_NOT_AVAILABLE) throw error
    throw new LockTaken(
      isShared
        ? 'Another Tokiba is running on this database without Redis. Stop it, and give every process the same TOKIBA_REDIS_URL'
        : 'Another Tokiba is running on this database. Without Redis, only one serve or worker can run: set TOKIBA_REDIS_URL for all of them',
    )
  }
}
