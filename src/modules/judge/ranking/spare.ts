import { SECOND_MS } from '../../../platform/clock.ts'
import { createMemorySortedSets } from '../../../platform/sorted-sets/memory-sorted-sets.ts'
import type { SortedSets } from '../../../platform/sorted-sets/sorted-sets.ts'
import type { JudgeContext } from '../context.ts'
import { rebuildRanking } from './standings.ts'

const FRESH_MS = 30 * SECOND_MS

/** The ranking in this process, for while the shared one is away. Nothing updates it, so it is soon made anew. */
export function createSpareRanking(judge: JudgeContext): () => Promise<SortedSets> {
  let spare: Promise<SortedSets> | undefined
  let freshUntil = 0

  async function build(): Promise<SortedSets> {
    const sets = createMemorySortedSets(judge.clock)
    freshUntil = Number.POSITIVE_INFINITY
    try {
      await rebuildRanking(judge, sets)
    } catch (error) {
      spare = undefined
      throw error
    }
    freshUntil = judge.clock.now() + FRESH_MS
    return sets
  }

  return () => {
    if (!spare || judge.clock.now() >= freshUntil) spare = build()
    return spare
  }
}
