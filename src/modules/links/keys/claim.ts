import { Refusal } from '../../../contracts/errors.ts'
import { isReserved } from './keys.ts'
import type { KeySeed, KeySource } from './source.ts'

const ATTEMPTS = 12

/** Offers keys to `use` until it finds one free. It says that a key is taken by returning undefined. */
export async function claimKey<Made>(
  source: KeySource,
  seed: KeySeed,
  use: (key: string) => Promise<Made | undefined>,
): Promise<Made> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const key = await source.draw(seed, attempt)
    try {
      const made = isReserved(key) ? undefined : await use(key)
      if (made !== undefined) return made
    } catch (error) {
      await source.giveBack?.(key)
      throw error
    }
  }
  throw new Refusal('unavailable', 'No free key was found. The keys may be too short', { retryAfterMs: 1000 })
}
