import { readFile, writeFile } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { lockBackups, lockServerOut, refuseIfOpen } from '../../platform/backup/locks.ts'
import { giveToOwnerOf } from '../../platform/backup/owner.ts'
import { replaceData } from '../../platform/backup/swap.ts'
import { ifMissing, makeFolder } from '../../platform/blobs/disk.ts'
import type { Settings } from '../../platform/config/settings.ts'
import { StartupError } from '../../platform/startup-error.ts'
import { withPrivateFolder } from '../../platform/temp-folders.ts'
import { type AppOptions, openApp } from '../app.ts'
import { explainFailure } from './back-up.ts'
import { MAIN_FILE } from './databases.ts'
import { stampOf } from './retention.ts'
import { type Unpacked, unpack } from './unpack.ts'

type Options = Omit<AppOptions, 'role'>

export interface Restored extends Unpacked {
  /** Where the data that was replaced is now. Undefined if there was none. */
  oldData: string | undefined
}

async function checkSecret({ secret, dataDir }: Settings, folder: string): Promise<string[]> {
  const archived = (await readFile(join(folder, 'secret'), 'utf8').catch(ifMissing))?.trim()
  const loss = 'or what was sealed with it cannot be read'
  if (archived === undefined) {
    const kept = await readFile(join(dataDir, 'secret')).catch(ifMissing)
    if (kept) await writeFile(join(folder, 'secret'), kept, { mode: 0o600, flush: true })
    return [`The archive holds no secret. Give the server the TOKIBA_SECRET that it had, ${loss}`]
  }
  return secret === undefined || secret === archived
    ? []
    : [`TOKIBA_SECRET differs from the archive's secret. Unset it to use that, ${loss}`]
}

/** Opens the copy as a server would, so that a migration which fails does so before anything is replaced. */
async function prepare(path: string, folder: string, options: Options, signal: AbortSignal): Promise<Unpacked> {
  const unpacked = await unpack(path, folder, signal)
  unpacked.warnings.push(...(await checkSecret(options.settings, folder)))
  const settings = { ...options.settings, dataDir: folder, databaseUrl: undefined, redisUrl: undefined, s3: undefined }
  const { platform, site, close } = await openApp({ ...options, settings, role: 'command' })
  const subject = `${basename(path)} (${unpacked.header.created_at})`
  await platform.db.transaction((tx) => site.audit.record(tx, undefined, 'site.restore_backup', subject)).finally(close)
  signal.throwIfAborted()
  return unpacked
}

/** Does all that a restore does, in a temporary folder. */
export function rehearse(path: string, options: Options, signal: AbortSignal): Promise<Unpacked> {
  return withPrivateFolder((folder) => prepare(path, folder, options, signal)).catch((error) =>
    Promise.reject(explainFailure(error, signal)),
  )
}

export async function restore(path: string, options: Options, signal: AbortSignal): Promise<Restored> {
  const { dataDir, s3 } = options.settings
  const releases: (() => void)[] = []
  try {
    await makeFolder(dataDir)
    releases.push(await lockServerOut(dataDir))
    releases.push(await lockBackups(dataDir))
    let unpacked!: Unpacked
    const keepAt = join(dataDir, `replaced-${stampOf(options.clock.now())}`)
    const oldData = await replaceData(dataDir, keepAt, async (folder) => {
      unpacked = await prepare(path, folder, options, signal)
      if (s3 && !unpacked.header.bucket && unpacked.files > 0) {
        throw new StartupError('The archive holds its files, and TOKIBA_S3_BUCKET would hide them. Unset it')
      }
      await giveToOwnerOf(dataDir, folder, { isTree: true })
      refuseIfOpen(join(dataDir, MAIN_FILE))
    })
    return { ...unpacked, oldData }
  } catch (error) {
    throw explainFailure(error, signal)
  } finally {
    for (const release of releases) release()
  }
}
