import pg from 'pg'
import { MINUTE_MS, SECOND_MS } from '../clock.ts'
import { Outage } from '../outage.ts'
import type { PoolCounts } from './database.ts'
import { dial, hangUp, type Send } from './postgres-connection.ts'
import { createWaiters, type WaitLimits } from './postgres-waiters.ts'

const WAIT_LIMITS: WaitLimits = { maxWaiting: 5000, maxWaitMs: 15 * SECOND_MS }
const IDLE_LIMIT_MS = MINUTE_MS

/** The connection had lain idle, and was found broken by the first thing that was sent on it. */
export class StaleConnection extends Outage {}

export interface Pool {
  /**
   * Lends one connection. Its queries run one at a time, and each may take `limitMs`, or for ever with 0. One that finds
   * the connection broken or silent throws an `Outage`, and so does every later one.
   */
  withConnection<Result>(limitMs: number, use: (send: Send) => Promise<Result>): Promise<Result>
  /** Fails all who wait, and cuts every connection but those that were lent with no limit. The pool stays usable. */
  interrupt(outage: Outage): void
  /** Cuts every connection, for good. */
  abandon(outage: Outage): void
  counts(): PoolCounts
  /** A connection that is lent closes when it comes back. */
  end(): Promise<void>
}

export interface PoolOptions extends Partial<WaitLimits> {
  /** Sees each new connection first, and throws to refuse it. */
  admit?(client: pg.Client): Promise<void>
  onAnswer?(): void
}

interface Line {
  client: pg.Client
  /** Aborting it, with the reason, closes the socket. */
  cut: AbortController
  idleTimer?: NodeJS.Timeout
}

/** Not the driver's pool, whose waiters have no bound and cannot be sent away. `onError` hears of idle connections. */
export function createPool(
  url: string,
  max: number,
  onError: (error: unknown) => void,
  { admit, onAnswer, ...limits }: PoolOptions = {},
): Pool {
  const waiters = createWaiters(max, { ...WAIT_LIMITS, ...limits })
  /** The one that was used last is lent first, so that the others can expire. */
  const idle: Line[] = []
  const limitOfLent = new Map<AbortController, number>()
  let ended: Error | undefined

  function takeOut(line: Line): boolean {
    clearTimeout(line.idleTimer)
    const index = idle.lastIndexOf(line)
    return index >= 0 && idle.splice(index, 1).length > 0
  }

  async function closeIdle(): Promise<void> {
    const lines = idle.splice(0)
    for (const { idleTimer } of lines) clearTimeout(idleTimer)
    await Promise.all(lines.map(({ client }) => hangUp(client)))
  }

  async function connect(cut: AbortController): Promise<Line> {
    try {
      const line = { client: await dial(url, {}, cut.signal), cut }
      line.client.on('error', (error) => {
        cut.abort(toOutage(error))
        if (takeOut(line)) onError(cut.signal.reason)
      })
      // A cancelled wait for the standby ends in a warning and a COMMIT that looks like any other.
      line.client.on('notice', ({ routine }) => {
        if (routine === 'SyncRepWaitForLSN') cut.abort(new Outage('The standby did not confirm the commit'))
      })
      await admit?.(line.client)
      return line
    } catch (error) {
      cut.abort(toOutage(error as Error))
      throw cut.signal.reason
    }
  }

  function sendOn({ client, cut }: Line, limitMs: number, wasIdle: boolean): Send {
    let lastQuery: Promise<unknown> = Promise.resolve()
    let mayBeStale = wasIdle

    async function run(text: string, values: unknown[] | undefined): Promise<pg.QueryResult> {
      cut.signal.throwIfAborted()
      const query = { text, values, query_timeout: limitMs }
      try {
        const result = await client.query(query)
        cut.signal.throwIfAborted()
        onAnswer?.()
        return result
      } catch (caught) {
        const error = caught as Error
        if (endsConnection(error)) cut.abort(toOutage(error))
        if (!cut.signal.aborted) throw isUnableNow(error) ? toOutage(error) : error
        if (!mayBeStale || error.message === 'Query read timeout') throw cut.signal.reason
        // What broke this one has most likely broken those that lay idle for longer.
        void closeIdle()
        throw new StaleConnection(cut.signal.reason.message)
      } finally {
        mayBeStale = false
      }
    }

    return (text, values) => {
      const running = lastQuery.then(() => run(text, values))
      lastQuery = running.catch(() => {})
      return running
    }
  }

  function putBack(line: Line): void {
    if (line.cut.signal.aborted) return
    if (ended) return void hangUp(line.client)
    line.idleTimer = setTimeout(() => takeOut(line) && hangUp(line.client), IDLE_LIMIT_MS)
    idle.push(line)
  }

  function cutAll(outage: Outage, sparesUnlimited: boolean): void {
    waiters.refuseAll(outage)
    void closeIdle()
    for (const [cut, limitMs] of limitOfLent) if (limitMs > 0 || !sparesUnlimited) cut.abort(outage)
  }

  return {
    async withConnection(limitMs, use) {
      await waiters.take()
      let line = idle.pop()
      clearTimeout(line?.idleTimer)
      const wasIdle = line !== undefined
      const cut = line?.cut ?? new AbortController()
      limitOfLent.set(cut, limitMs)
      try {
        if (ended) throw ended
        line ??= await connect(cut)
        return await use(sendOn(line, limitMs, wasIdle))
      } finally {
        limitOfLent.delete(cut)
        if (line) putBack(line)
        waiters.give()
      }
    },
    interrupt: (outage) => cutAll(outage, true),
    abandon(outage) {
      ended = outage
      cutAll(outage, false)
    },
    counts: () => ({ ...waiters.counts(), idle: idle.length }),
    end() {
      ended = new Error('The database is closed')
      waiters.refuseAll(ended)
      return closeIdle()
    },
  }
}

/** Whatever the server did not say itself is a fault of the connection. After these codes, the server closes it. */
function endsConnection(error: Error): boolean {
  return !(error instanceof pg.DatabaseError) || /^(08|57P|25P03)/.test(error.code ?? '')
}

/** The server has become read-only, or lacks disk space, memory or connections. */
function isUnableNow(error: Error): boolean {
  return /^(25006|53[0-3])/.test((error as pg.DatabaseError).code ?? '')
}

/** Only the words: the driver's error may carry its client, and with it the password. */
function toOutage({ message, code }: Partial<NodeJS.ErrnoException>): Outage {
  return new Outage(`The database does not answer: ${message || code}`)
}
