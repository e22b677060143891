import { DAY_MS, SECOND_MS } from '../clock.ts'
import type { Database } from '../db/database.ts'
import { createPoller, type Poller } from '../poller.ts'
import type { Logger } from '../telemetry/logger.ts'
import { findDisagreements, type KnownProcess, MAX_LISTED, type ProcessDescription, readRoster } from './roster.ts'
import type { ProcessTables } from './tables.ts'

const HEARTBEAT_MS = 5 * SECOND_MS
const RETENTION_MS = 7 * DAY_MS

/** Who is running. It is for showing and advising: no job depends on it. */
export interface Processes {
  /** This process's id in the list. A command is never listed. */
  ownId: string
  list(): Promise<KnownProcess[]>
  /** Tells the others what a module can do here, as JSON. Never rejects: the next heartbeat carries it too. */
  advertise(module: string, offer: unknown): Promise<void>
}

export interface OwnProcess extends Processes {
  /** `isAlone` means that the instance lock proves all others dead. */
  join(describe: () => Omit<ProcessDescription, 'offers'>, isAlone: boolean): Promise<void>
  leave(): Promise<void>
}

export function createProcesses(db: Database<ProcessTables>, ownId: string, log: Logger): OwnProcess {
  const offers: ProcessDescription['offers'] = {}
  let heartbeat: Poller | undefined

  async function record(description: ProcessDescription): Promise<void> {
    const news = { description: JSON.stringify(description), seen_at: db.nowMs, has_ended: 0 } as const
    await db.transaction((tx) =>
      tx
        .insertInto('processes')
        .values({ id: ownId, started_at: db.nowMs, ...news })
        .onConflict((c) => c.column('id').doUpdateSet(news))
        .execute(),
    )
  }

  return {
    ownId,
    list: () => readRoster(db),
    async advertise(module, offer) {
      offers[module] = offer
      await heartbeat?.now()
    },
    async join(describe, isAlone) {
      await db.transaction(async (tx) => {
        if (isAlone) await tx.updateTable('processes').set({ has_ended: 1 }).execute()
        const newest = tx.selectFrom('processes').select('id').orderBy('seen_at', 'desc').limit(MAX_LISTED)
        await tx
          .deleteFrom('processes')
          .where((eb) => eb.or([eb('seen_at', '<', eb(db.nowMs, '-', RETENTION_MS)), eb('id', 'not in', newest)]))
          .execute()
      })
      heartbeat = createPoller(HEARTBEAT_MS, () => record({ ...describe(), offers }), log, 'report that it is alive')
      await heartbeat.now()
      for (const { message } of findDisagreements(await readRoster(db))) log.warn(message)
    },
    async leave() {
      if (!heartbeat) return
      await heartbeat.stop()
      heartbeat = undefined
      await db
        .transaction((tx) => tx.updateTable('processes').set({ has_ended: 1 }).where('id', '=', ownId).execute())
        .catch((error) => log.warn({ err: error }, 'could not report that it is stopping'))
    },
  }
}
