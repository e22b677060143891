import { Socket } from 'node:net'
import pg from 'pg'
import { MINUTE_MS, SECOND_MS } from '../clock.ts'
import { addressError } from '../config/addresses.ts'
import { clientConfig, type Send } from './postgres-connection.ts'
import type { ReplicaPosition } from './replica-positions.ts'

/** A replica that takes longer to connect, or to tell its position, counts as away. */
export const SILENCE_LIMIT_MS = 2 * SECOND_MS

export interface ReplicaConnection {
  send: Send
  /** What this very connection last showed. It holds while the connection does, even if the host name moves. */
  position?: ReplicaPosition
}

export interface ReplicaPool {
  withConnection<Result>(use: (connection: ReplicaConnection) => Promise<Result>): Promise<Result>
  /** Breaks every connection, so that nothing goes on waiting for a silent server. Later reads make new ones. */
  cut(): void
  end(): Promise<void>
}

/** Unlike the primary's pools, it gives up early: the primary can answer instead. */
export function createReplicaPool(url: string, max: number, answerLimitMs: number): ReplicaPool {
  const sockets = new Set<Socket>()
  const connections = new WeakMap<pg.PoolClient, ReplicaConnection>()
  const pool = new pg.Pool({
    ...clientConfig(url),
    max,
    idleTimeoutMillis: MINUTE_MS,
    connectionTimeoutMillis: SILENCE_LIMIT_MS,
    query_timeout: answerLimitMs,
    // A replica that stalls in the middle of a schema change keeps its locks.
    lock_timeout: SECOND_MS,
    stream() {
      const socket = new Socket()
      sockets.add(socket)
      return socket.once('close', () => sockets.delete(socket))
    },
  })
  // The query that meets a broken connection reports it, and an error that nobody hears ends the process.
  pool.on('error', () => {})
  pool.on('connect', (client) => client.on('error', () => {}))

  function cut(): void {
    for (const socket of sockets) socket.destroy()
  }

  return {
    async withConnection(use) {
      const client = await pool.connect()
      const connection = connections.get(client) ?? { send: (text, values) => client.query(text, values) }
      connections.set(client, connection)
      try {
        const result = await use(connection)
        client.release()
        return result
      } catch (error) {
        client.release(true)
        throw error
      }
    },
    cut,
    end() {
      const ending = pool.end()
      cut()
      return ending
    },
  }
}

/** One line that names the replica and the cause, and never the password. */
export function describeReplicaError(url: string, cause: unknown): string {
  const isSilent = /timeout/i.test((cause as Error).message) && !(cause instanceof pg.DatabaseError)
  return addressError('the replica', 'TOKIBA_DATABASE_REPLICA_URL', url, isSilent ? { code: 'ETIMEDOUT' } : cause)
    .message
}
