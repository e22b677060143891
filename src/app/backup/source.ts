import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { ifMissing } from '../../platform/blobs/disk.ts'
import { fingerprintOf } from '../../platform/config/secret.ts'
import { readDatabase } from '../../platform/db/inspect.ts'
import { type KnownProcess, readRoster } from '../../platform/processes/roster.ts'
import type { ProcessTables } from '../../platform/processes/tables.ts'

export interface Source {
  dataDir: string
  /** TOKIBA_SECRET, if it is set. */
  secret: string | undefined
  /** TOKIBA_S3_BUCKET, if it is set. */
  bucket: string | undefined
}

export interface SourceFacts {
  isServed: boolean
  /** Undefined if the server's is neither in the settings nor in the folder. */
  secret: string | undefined
  bucket: string | undefined
}

/** Cron seldom has the server's settings, so what the last server reported of itself decides. */
export async function inspectSource({ dataDir, secret, bucket }: Source): Promise<SourceFacts> {
  const location = { engine: 'sqlite', path: join(dataDir, 'tokiba.db') } as const
  const roster = (await readDatabase<KnownProcess[], ProcessTables>(location, readRoster)) ?? []
  const last = roster.toSorted((a, b) => b.startedAt - a.startedAt)[0]?.fingerprints
  const kept = (await readFile(join(dataDir, 'secret'), 'utf8').catch(ifMissing))?.trim()
  return {
    isServed: roster.some(({ isLive }) => isLive),
    secret: [secret, kept].find((each) => each && (!last || fingerprintOf(each) === last.secret)),
    bucket: last ? /^s3:(.*)/.exec(last.files)?.[1] : bucket,
  }
}
