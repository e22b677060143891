import type pg from 'pg'
import { SECOND_MS } from '../clock.ts'
import { dial, hangUp } from './postgres-connection.ts'
import { type Identity, readIdentity, readIsWritable } from './postgres-identity.ts'

const ANSWER_LIMIT_MS = 10 * SECOND_MS
/** Only a new connection shows that a name or a virtual address has moved. */
const REDIAL_EVERY_MS = 10 * SECOND_MS
const TOO_MANY_CONNECTIONS = '53300'

export type Sighting = { identity: Identity; fault?: undefined } | { identity?: undefined; fault: unknown }

export interface Probe {
  /** Asks the host again, unless it has yet to answer the last time. */
  ask(): void
  /** Asks on a new connection. The old one serves until that works. */
  redial(): void
  stop(): Promise<void>
}

/** Watches one host on a connection of its own, which no slow statement and no full pool can hold up. */
export function createProbe(url: string, report: (sighting: Sighting) => void): Probe {
  const stopped = new AbortController()
  let line: { client: pg.Client; identity: Identity; isAsking: boolean } | undefined
  let dialing: Promise<void> | undefined
  let dialedAt = 0
  let hasReported = false

  function tell(sighting: Sighting): void {
    hasReported = true
    if (!stopped.signal.aborted) report(sighting)
  }

  async function connect(): Promise<void> {
    let client: pg.Client | undefined
    try {
      client = await dial(url, { query_timeout: ANSWER_LIMIT_MS }, stopped.signal)
      const identity = await readIdentity(client)
      if (line) void hangUp(line.client)
      const made = { client, identity, isAsking: false }
      line = made
      // At once, so that a server which has died is left before the next question is due.
      client.once('end', () => drop(made))
      tell({ identity })
    } catch (fault) {
      if (client) void hangUp(client)
      // A server with no room for the probe still serves the connections that it has.
      const isFull = hasReported && (fault as pg.DatabaseError).code === TOO_MANY_CONNECTIONS
      if (!line && !isFull) tell({ fault })
    }
  }

  function redial(): void {
    if (dialing || stopped.signal.aborted) return
    dialedAt = performance.now()
    dialing = connect().finally(() => (dialing = undefined))
  }

  /** One broken connection says nothing of the server: the next one does. */
  function drop(broken: NonNullable<typeof line>): void {
    if (line !== broken) return
    line = undefined
    void hangUp(broken.client)
    redial()
  }

  async function askOn(asked: NonNullable<typeof line>): Promise<void> {
    asked.isAsking = true
    try {
      const isWritable = await readIsWritable(asked.client)
      if (isWritable !== asked.identity.isWritable) asked.identity = await readIdentity(asked.client)
      if (line === asked) tell({ identity: asked.identity })
    } catch {
      drop(asked)
    }
    asked.isAsking = false
  }

  return {
    ask() {
      if (!line || performance.now() > dialedAt + REDIAL_EVERY_MS) redial()
      if (line && !line.isAsking) void askOn(line)
    },
    redial,
    async stop() {
      const last = line
      line = undefined
      const hangingUp = last && hangUp(last.client)
      stopped.abort()
      await Promise.all([hangingUp, dialing])
    },
  }
}
