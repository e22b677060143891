import { setImmediate as nextTurn } from 'node:timers/promises'
import type { Pool } from '../../../platform/pools/pools.ts'
import type { KeySource } from './source.ts'

const SLICE_KEYS = 500

export interface PoolDeps {
  pool: Pool
  /** A refill begins when fewer keys than this are left. */
  threshold: number
  refill: number
  makeKey(): string
  /** Those of the keys that no link has. */
  keepUnused(keys: string[]): Promise<string[]>
  onError(error: unknown): void
}

export interface PooledKeys extends Required<KeySource> {
  /** Resolves once the pool was found full enough, or was refilled. It never fails. */
  topUp(): Promise<void>
}

/** No creation waits for a refill or fails with the pool: its key is then made on the spot. */
export function pooledKeys({ pool, threshold, refill, makeKey, keepUnused, onError }: PoolDeps): PooledKeys {
  let isRunning = false
  let topping: Promise<void> | undefined

  // The goal is a size, so processes that refill at once share the work and do not double it.
  async function fillIfLow(): Promise<void> {
    let size = await pool.size()
    if (size >= threshold) return
    const goal = size + refill
    for (let left = refill; left > 0 && size < goal && isRunning; left -= SLICE_KEYS) {
      await nextTurn()
      await pool.add(await keepUnused(Array.from({ length: Math.min(SLICE_KEYS, left) }, () => makeKey())))
      size = await pool.size()
    }
  }

  function topUp(): Promise<void> {
    topping ??= fillIfLow()
      .catch(onError)
      .finally(() => {
        topping = undefined
      })
    return topping
  }

  return {
    topUp,
    async draw() {
      const key = await pool.take().catch(onError)
      if (isRunning) void topUp()
      return key ?? makeKey()
    },
    giveBack: (key) => pool.add([key]).catch(onError),
    async start() {
      isRunning = true
      void topUp()
    },
    async stop() {
      isRunning = false
      await topping
    },
  }
}
