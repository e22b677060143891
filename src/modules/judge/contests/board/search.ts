import { setImmediate as yieldToOthers } from 'node:timers/promises'
import type { Sql } from '../../../../platform/db/database.ts'
import { MAX_PAGE_ROWS, type RankedRow } from '../../../../platform/sorted-sets/sorted-sets.ts'
import { idOfTieKey } from '../../scoring/index.ts'
import type { JudgeTables } from '../../tables.ts'
import { selectMatches } from './entrant-store.ts'
import type { Ladder, Ladders } from './ladders.ts'

const NAMES_AT_ONCE = 2000

async function findMatchingIds(db: Sql<JudgeTables>, contestId: string, text: string): Promise<Set<string>> {
  const ids = new Set<string>()
  for (let after: string | undefined = ''; after !== undefined; await yieldToOthers()) {
    const entrants = await selectMatches(db, contestId, text, after, NAMES_AT_ONCE)
    for (const { id, is_match } of entrants) if (is_match) ids.add(id)
    after = entrants[NAMES_AT_ONCE - 1]?.id
  }
  return ids
}

/** All on the ladder whose name or organisation holds the text, best first. No index serves that, so it goes in slices. */
export async function searchLadder(
  db: Sql<JudgeTables>,
  ladders: Ladders,
  ladder: Ladder,
  version: number,
  text: string,
): Promise<RankedRow[]> {
  const sought = await findMatchingIds(db, ladder.contestId, text)
  const found: RankedRow[] = []
  for (let offset = 0; sought.size > 0; offset += MAX_PAGE_ROWS) {
    const { size, rows } = await ladders.page(ladder, version, offset, MAX_PAGE_ROWS)
    found.push(...rows.filter(({ member }) => sought.delete(idOfTieKey(member))))
    if (offset + MAX_PAGE_ROWS >= size) break
    await yieldToOthers()
  }
  return found
}
