import { Gauge } from 'prom-client'
import { Outage } from '../../../platform/outage.ts'
import type { Platform } from '../../../platform/platform.ts'
import type { ModuleDeps } from '../../site/index.ts'
import type { Part } from '../part.ts'
import { findUsedKeys } from '../store.ts'
import type { LinkTables } from '../tables.ts'
import { claimKey } from './claim.ts'
import { hashedKeys } from './hashed.ts'
import { randomKey } from './keys.ts'
import { pooledKeys } from './pooled.ts'
import { snowflakeKeys } from './snowflake.ts'
import type { KeySeed, KeySource } from './source.ts'

export interface Keys extends Part {
  /** Offers keys of the chosen strategy to `use`, until that does not return undefined. */
  claim<Made>(seed: KeySeed, use: (key: string) => Promise<Made | undefined>): Promise<Made>
}

function openPool({ pools, settings, db, log, metrics }: Platform): KeySource {
  const { keyLength, keyPoolThreshold, keyPoolRefill } = settings.links
  const pool = pools(`links:keys:${keyLength}`)
  new Gauge({
    name: 'tokiba_link_key_pool_size',
    help: 'Keys that are ready for new links',
    registers: [metrics],
    async collect() {
      this.set(await pool.size().catch(() => 0))
    },
  })
  return pooledKeys({
    pool,
    threshold: keyPoolThreshold,
    refill: keyPoolRefill,
    makeKey: () => randomKey(keyLength),
    async keepUnused(keys) {
      const used = await findUsedKeys(db.tables<LinkTables>().stale, keys)
      return keys.filter((key) => !used.has(key))
    },
    onError(error) {
      if (!(error instanceof Outage)) log.warn({ err: error }, 'the pool of keys failed')
    },
  })
}

export function createKeys({ platform }: ModuleDeps): Keys {
  const { keyStrategy, keyLength } = platform.settings.links
  const source: KeySource = {
    pool: () => openPool(platform),
    hash: () => hashedKeys(platform.key('link keys'), keyLength),
    snowflake: () => snowflakeKeys(platform.clock),
  }[keyStrategy]()
  return {
    claim: (seed, use) => claimKey(source, seed, use),
    start: source.start,
    stop: source.stop,
  }
}
