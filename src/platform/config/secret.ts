import { hkdfSync } from 'node:crypto'
import { join } from 'node:path'
import { keptToken } from '../kept-token.ts'
import { StartupError } from '../startup-error.ts'
import { MIN_SECRET_LENGTH } from './settings.ts'

/** The secret kept in the data folder, made on first use. */
export function storedSecret(dataDir: string): string {
  const path = join(dataDir, 'secret')
  const secret = keptToken(path, 32)
  if (secret.length < MIN_SECRET_LENGTH) {
    throw new StartupError(`${path} must hold at least ${MIN_SECRET_LENGTH} characters. Restore it, or delete it`)
  }
  return secret
}

/** A key for one purpose, so that nothing signed for one use passes in another. */
export function deriveKey(secret: string, purpose: string): Buffer {
  return Buffer.from(hkdfSync('sha256', secret, 'tokiba', purpose, 32))
}

/** Tells secrets apart, and is no help in guessing one. */
export function fingerprintOf(secret: string): string {
  return deriveKey(secret, 'fingerprint').toString('hex', 0, 2)
}
