import { splitHosts } from '../platform/config/addresses.ts'
import type { Settings } from '../platform/config/settings.ts'
import { readDatabase } from '../platform/db/inspect.ts'
import { readPrimaryPosition } from '../platform/db/replica-positions.ts'
import { databaseLocation } from '../platform/platform.ts'
import type { Check } from './doctor-check.ts'

const UNDEFINED_TABLE = '42P01'

/** A line for each replica. A bad one is only a warning, since the primary answers instead. */
export async function checkReplicas(settings: Settings): Promise<Check[]> {
  if (settings.databaseReplicaUrl === undefined) return []
  const { inspectReplica } = await import('../platform/db/replica-inspect.ts')
  try {
    const position = await readDatabase(databaseLocation(settings), ({ primary }) => readPrimaryPosition(primary))
    if (!position) return []
    const reports = await Promise.all(
      splitHosts(settings.databaseReplicaUrl).map((url) => inspectReplica(url, position)),
    )
    return reports.map(({ isFit, detail }) => ({ name: 'replica', status: isFit ? 'ok' : 'warning', detail }))
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException
    if (code === UNDEFINED_TABLE) return [{ name: 'replica', status: 'ok', detail: 'checked after the first start' }]
    return [{ name: 'replica', status: 'warning', detail: `unknown: ${message}` }]
  }
}
