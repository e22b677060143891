import pg from 'pg'
import { MINUTE_MS, SECOND_MS } from '../clock.ts'
import { Outage } from '../outage.ts'
import { clientConfig, type Send } from './postgres-connection.ts'

const WAIT_FOR_CONNECTION_MS = 30 * SECOND_MS

export interface Pool {
  /**
   * Lends one connection. Its queries run one at a time, and each may take `limitMs`, or for ever with 0. One that finds
   * the connection broken or silent throws an `Outage`, and so does every later one.
   */
  withConnection<Result>(limitMs: number, use: (send: Send) => Promise<Result>): Promise<Result>
  end(): Promise<void>
}

export function createPool(url: string, max: number, onError: (error: unknown) => void): Pool {
  const config = { ...clientConfig(url), connectionTimeoutMillis: WAIT_FOR_CONNECTION_MS }
  const pool = new pg.Pool({ ...config, max, idleTimeoutMillis: MINUTE_MS })
  pool.on('error', (error) => onError(toOutage(error)))
  // The pool does not listen to a client that is in use, and an error that nobody hears ends the process.
  pool.on('connect', (client) => client.on('error', () => {}))

  return {
    async withConnection(limitMs, use) {
      const client = await pool.connect().catch((error: Error) => Promise.reject(toOutage(error)))
      let outage: Outage | undefined
      let lastQuery: Promise<unknown> = Promise.resolve()

      async function run(text: string, values: unknown[] | undefined): Promise<pg.QueryResult> {
        if (outage) throw outage
        const query = { text, values, query_timeout: limitMs }
        return client.query(query).catch((error: Error) => {
          if (endsConnection(error)) outage = toOutage(error)
          throw outage ?? error
        })
      }

      try {
        return await use((text, values) => {
          const running = lastQuery.then(() => run(text, values))
          lastQuery = running.catch(() => {})
          return running
        })
      } finally {
        client.release(outage !== undefined)
      }
    },
    end: () => pool.end(),
  }
}

/** Whatever the server did not say itself is a fault of the connection. After these codes, the server closes it. */
function endsConnection(error: Error): boolean {
  return !(error instanceof pg.DatabaseError) || /^(08|57P|25P03)/.test(error.code ?? '')
}

/** Only the words: the driver's error may carry its client, and with it the password. */
function toOutage({ message, code }: Partial<NodeJS.ErrnoException>): Outage {
  return new Outage(`The database does not answer: ${message || code}`)
}
