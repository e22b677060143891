import { setImmediate as yieldToOthers } from 'node:timers/promises'

const ITEMS_AT_ONCE = 2000

/** JavaScript's sort merges stretches that are in order already, so each step here is one pass. */
export async function sortInSteps<Item>(items: Item[], compare: (a: Item, b: Item) => number): Promise<Item[]> {
  await yieldToOthers()
  if (items.length <= ITEMS_AT_ONCE) return items.toSorted(compare)
  const half = items.length >> 1
  const front = await sortInSteps(items.slice(0, half), compare)
  const back = await sortInSteps(items.slice(half), compare)
  await yieldToOthers()
  return front.concat(back).sort(compare)
}
