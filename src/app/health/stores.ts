import { statfs } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { sql } from 'kysely'
import type { HealthFinding } from '../../contracts/health.ts'
import { inspectBlobs } from '../../platform/blobs/open.ts'
import { placeOf, splitHosts } from '../../platform/config/addresses.ts'
import { readPrimaryPosition } from '../../platform/db/replica-positions.ts'
import type { OpenPlatform } from '../../platform/platform.ts'
import { assessDisk, type Disk, FEWEST_FILES } from '../doctor-disk.ts'
import { finding, NOT_USED } from './findings.ts'

async function time(ask: () => Promise<unknown>): Promise<number> {
  const startMs = performance.now()
  await ask()
  return Math.ceil(performance.now() - startMs)
}

export async function probeDatabase({ db, settings }: OpenPlatform): Promise<HealthFinding[]> {
  const took_ms = await time(() => sql`select name from schedules limit 1`.execute(db.primary))
  return [finding('ok', 'database_answers', { engine: settings.databaseUrl ? 'PostgreSQL' : 'SQLite', took_ms })]
}

/** A bad replica is only a warning, since the primary answers instead. */
export async function probeReplicas({ db, settings }: OpenPlatform): Promise<HealthFinding[]> {
  if (settings.databaseReplicaUrl === undefined) return NOT_USED
  const { inspectReplica } = await import('../../platform/db/replica-inspect.ts')
  const position = await readPrimaryPosition(db.primary)
  return Promise.all(
    splitHosts(settings.databaseReplicaUrl).map(async (url) => {
      const { isFit, detail } = await inspectReplica(url, position)
      return isFit
        ? finding('ok', 'replica_fit', { place: placeOf(url) })
        : finding('warning', 'replica_skipped', { detail })
    }),
  )
}

export async function probeRedis({ redis }: OpenPlatform): Promise<HealthFinding[]> {
  if (!redis) return NOT_USED
  if (redis.isAway()) return [finding('failed', 'redis_away')]
  return [finding('ok', 'redis_answers', { took_ms: await time(() => redis.client.ping()) })]
}

export async function probeFiles({ settings }: OpenPlatform): Promise<HealthFinding[]> {
  return [
    settings.s3
      ? finding('ok', 'files_in_store', { place: await inspectBlobs(settings) })
      : finding('ok', 'files_in_folder'),
  ]
}

/** By the same limits as `doctor`. */
export function describeDisk(code: 'data_disk' | 'temp_disk', path: string, disk: Disk): HealthFinding {
  const { status } = assessDisk(disk)
  if (disk.blocks === 0) return finding(status, 'disk_unsized', { path })
  if (disk.files > 0 && disk.ffree < FEWEST_FILES) return finding(status, 'disk_no_inodes', { path, files: disk.ffree })
  const room = { path, free_bytes: disk.bavail * disk.bsize, total_bytes: disk.blocks * disk.bsize }
  return finding(status, status === 'ok' ? code : 'disk_low', room)
}

export async function probeDisks({ settings: { dataDir } }: OpenPlatform): Promise<HealthFinding[]> {
  return [
    describeDisk('data_disk', dataDir, await statfs(dataDir)),
    describeDisk('temp_disk', tmpdir(), await statfs(tmpdir())),
  ]
}
