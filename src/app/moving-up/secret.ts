import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fingerprintOf, storedSecret } from '../../platform/config/secret.ts'
import type { Settings } from '../../platform/config/settings.ts'
import { StartupError } from '../../platform/startup-error.ts'

export interface SecretPlan {
  isSame: boolean
  /** Where the new installation finds it. Undefined when it is a setting. */
  path: string | undefined
  /** Gives the new data folder the old one's secret, if it needs it. */
  carryOver(): void
}

const keptIn = (folder: string): string | undefined =>
  existsSync(join(folder, 'secret')) ? storedSecret(folder) : undefined

/**
 * Some stored values are sealed with the secret, so the new installation must have the same. `lastFingerprint` is that
 * of the source's last server, which may have had TOKIBA_SECRET and ignored the file.
 */
export function planSecret(
  from: string,
  lastFingerprint: string | undefined,
  settings: Settings,
  allowsNewSecret: boolean,
): SecretPlan {
  const old = keptIn(from)
  const own = settings.secret ?? keptIn(settings.dataDir)
  const secret = own ?? old
  const isOldInUse = old !== undefined && (lastFingerprint ?? fingerprintOf(old)) === fingerprintOf(old)
  const isSame = isOldInUse
    ? secret === old
    : lastFingerprint === undefined || (secret !== undefined && fingerprintOf(secret) === lastFingerprint)
  if (!isSame && !allowsNewSecret) {
    const remedy = isOldInUse
      ? `Set TOKIBA_SECRET_FILE=${join(from, 'secret')}`
      : 'Set the TOKIBA_SECRET that the old server had'
    throw new StartupError(
      `The new installation would have another secret, and could not read the login slips or the Leverage key that are sealed with the old one. ${remedy}, or accept that with --new-secret`,
    )
  }
  const path = join(settings.dataDir, 'secret')
  return {
    isSame,
    path: settings.secret === undefined ? path : undefined,
    carryOver() {
      if (own === undefined && old !== undefined)
        writeFileSync(path, `${old}\n`, { mode: 0o600, flag: 'wx', flush: true })
    },
  }
}
