import type { Blobs, FileReference } from '../../platform/blobs/blobs.ts'
import type { Snapshot } from '../../platform/db/copy/snapshot.ts'

export const MAX_MISSING = 100

const KEYS = /\b[a-z-]+\/[0-9a-f]{64}\b/g

type Store = Pick<Blobs, 'read'>

function* referredKeys(snapshots: Snapshot[], references: FileReference[]): Generator<string> {
  for (const { table, columns, where } of references) {
    // Data of an older version may lack the table.
    const snapshot = snapshots.find(({ tables }) => tables.some(({ name }) => name === table))
    for (const row of snapshot?.rows(table, columns, where) ?? []) yield* row.join(' ').match(KEYS) ?? []
  }
}

async function isInAny(stores: Store[], key: string): Promise<boolean> {
  for (const store of stores) {
    const content = await store.read(key)
    if (!content) continue
    content.on('error', () => {}).destroy()
    return true
  }
  return false
}

/** The first `MAX_MISSING` keys that rows refer to and that none of the stores holds. */
export async function findMissingFiles(
  snapshots: Snapshot[],
  references: FileReference[],
  stores: Store[],
  signal: AbortSignal,
): Promise<string[]> {
  const missing = new Set<string>()
  for (const key of referredKeys(snapshots, references)) {
    signal.throwIfAborted()
    if (!missing.has(key) && !(await isInAny(stores, key))) missing.add(key)
    if (missing.size === MAX_MISSING) break
  }
  return [...missing]
}
