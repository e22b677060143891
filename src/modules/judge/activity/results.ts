import type { ResultCard } from '../../../contracts/activity.ts'
import { EVERYONE } from '../contests/board/entrant-store.ts'
import { createLadders, ladderOf } from '../contests/board/ladders.ts'
import { readVersion } from '../contests/board/place-store.ts'
import { deriveRows } from '../contests/board/rows.ts'
import { readRules } from '../contests/board/standings.ts'
import type { ContestRow } from '../contests/setup/tables.ts'
import type { JudgeContext } from '../context.ts'
import { withSpareSets } from '../ladders.ts'
import { tieKeyOf } from '../scoring/index.ts'
import { selectCompetitors } from './store.ts'

/** By user id. Whoever has no result is left out. */
export type ReadResults = (contest: ContestRow, userIds: string[]) => Promise<Map<string, ResultCard>>

/** Reads the public scoreboard's own sets and rows, so that a card cannot disagree with it. */
export function createResultReader(judge: JudgeContext): ReadResults {
  const db = judge.db.primary
  return withSpareSets(judge, (sets) => {
    const ladders = createLadders(judge, sets)
    return async (contest: ContestRow, userIds: string[]) => {
      const cards = new Map<string, ResultCard>()
      const competitors = await selectCompetitors(db, contest.id, { userIds })
      if (competitors.length === 0) return cards
      const [rules, version] = await Promise.all([readRules(judge, contest, 'public'), readVersion(db, contest.id)])
      const official = ladderOf(contest, rules, EVERYONE, true)
      const { size } = await ladders.page(official, version, 0, 1)
      const places = await ladders.find(official, version, competitors.map(tieKeyOf))
      const rows = await deriveRows(db, rules, [...new Set(competitors.map(({ id }) => id))])
      for (const [index, { user_id, id }] of competitors.entries()) {
        const row = rows.get(id)
        if (!row) continue
        cards.set(user_id, {
          kind: 'result',
          contest: { id: contest.id, title: contest.title, rules: contest.rules },
          team: contest.max_team_size > 1 ? row.name : null,
          rank: places[index]?.rank ?? null,
          ranked_count: size,
          solved: row.solved,
          problem_count: rules.problems.length,
          score: row.score,
        })
      }
      return cards
    }
  })
}
