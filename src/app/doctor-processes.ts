import { QUEUE_NAMES } from '../contracts/site.ts'
import type { Settings } from '../platform/config/settings.ts'
import { readApplied } from '../platform/db/data-format.ts'
import { type Reader, readDatabase } from '../platform/db/inspect.ts'
import { databaseLocation } from '../platform/platform.ts'
import { findDisagreements, type KnownProcess, readRoster } from '../platform/processes/roster.ts'
import { type ProcessTables, processMigration } from '../platform/processes/tables.ts'
import type { Check } from './doctor-check.ts'

/** Empty before the first start. Throws if the database cannot be read. */
export async function inspectRoster(settings: Settings): Promise<KnownProcess[]> {
  const location = databaseLocation(settings)
  const roster = await readDatabase(location, async (db: Reader<ProcessTables>) => {
    const applied = await readApplied(db.primary as Reader['primary'], location.engine)
    return applied.some(({ owner, name }) => owner === 'platform' && name === processMigration.name)
      ? readRoster(db)
      : []
  })
  return roster ?? []
}

export function checkProcesses(roster: KnownProcess[], { redisUrl, mail }: Settings): Check[] {
  const live = roster.filter(({ isLive }) => isLive).sort((a, b) => a.startedAt - b.startedAt)
  if (live.length === 0) return [{ name: 'processes', status: 'ok', detail: 'none is running' }]
  // Every other queue is named after its module.
  const needed = ['default', ...(mail ? ['mail'] : []), ...live.flatMap(({ modules }) => modules)]
  const unattended = QUEUE_NAMES.filter(
    (queue) => needed.includes(queue) && !live.some(({ queues }) => queues.includes(queue)),
  )
  return [
    ...live.map(
      ({ command, pid, host, version, queues }): Check => ({
        name: 'process',
        status: 'ok',
        detail: `${command} ${pid} on ${host}, version ${version}, queues: ${queues.join(', ') || 'none'}`,
      }),
    ),
    ...unattended.map(
      (queue): Check => ({
        name: `queue ${queue}`,
        status: 'warning',
        detail: `No process works on it, so its jobs wait. ${redisUrl ? `Start \`tokiba worker --queues ${queue}\`` : 'Restart the server with `--queues all`'}`,
      }),
    ),
    ...findDisagreements(roster).map(
      ({ message }): Check => ({ name: 'settings', status: 'warning', detail: message }),
    ),
  ]
}
