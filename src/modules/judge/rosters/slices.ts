import { setImmediate as yieldToOthers } from 'node:timers/promises'

/** So many accounts are written in one transaction, which on SQLite holds the event loop. */
export const SLICE_ACCOUNTS = 50

/** Not for use inside a transaction, since it yields between slices. */
export async function mapSlices<Item, Result>(
  items: Item[],
  size: number,
  work: (slice: Item[]) => Promise<Result[]>,
): Promise<Result[]> {
  const results: Result[] = []
  for (let at = 0; at < items.length; at += size) {
    if (at > 0) await yieldToOthers()
    results.push(...(await work(items.slice(at, at + size))))
  }
  return results
}

export async function eachSlice<Item>(items: Item[], work: (slice: Item[]) => Promise<void>): Promise<void> {
  await mapSlices(items, SLICE_ACCOUNTS, (slice) => work(slice).then(() => []))
}
