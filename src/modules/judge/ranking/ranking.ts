import type { PageQuery } from '../../../contracts/common.ts'
import { Refusal } from '../../../contracts/errors.ts'
import type { RankingPage, Standing } from '../../../contracts/judge/ranking.ts'
import { badCursor } from '../../../platform/paging.ts'
import type { RankedRow } from '../../../platform/sorted-sets/sorted-sets.ts'
import { toPerson, type User } from '../../accounts/index.ts'
import type { JudgeContext } from '../context.ts'
import { RANKING_KEY, rebuildRanking } from './standings.ts'

export interface Ranking {
  page(viewer: User, query: PageQuery): Promise<RankingPage>
  standingOf(user: User): Promise<Standing | null>
}

function toStanding({ rank, score }: RankedRow, user: User): Standing {
  return { rank, user: toPerson(user), solved_count: -score }
}

/** A reader who finds the set lost rebuilds it, and the others in this process wait for the same rebuild. */
export function createRanking(judge: JudgeContext): Ranking {
  const { sortedSets, directory } = judge
  let rebuilding: Promise<void> | undefined

  async function whole<Found>(read: () => Promise<Found | undefined>): Promise<Found> {
    const found = await read()
    if (found) return found
    rebuilding ??= rebuildRanking(judge).finally(() => {
      rebuilding = undefined
    })
    await rebuilding
    const rebuilt = await read()
    if (!rebuilt) throw new Refusal('unavailable', 'The ranking is being rebuilt')
    return rebuilt
  }

  async function standingOf(user: User): Promise<Standing | null> {
    const { row } = await whole(() => sortedSets.find(RANKING_KEY, user.id))
    return row ? toStanding(row, user) : null
  }

  return {
    standingOf,
    async page(viewer, { cursor, limit }) {
      if (cursor && !/^\d{1,9}$/.test(cursor)) throw badCursor()
      const offset = Number(cursor ?? 0)
      const { size, rows } = await whole(() => sortedSets.page(RANKING_KEY, offset, limit))
      const users = await directory.load(rows.map((row) => row.member))
      return {
        // A suspension shows at once, though the set follows only by a job.
        items: rows.flatMap((row) => {
          const user = users.get(row.member)
          return user && !user.isSuspended ? toStanding(row, user) : []
        }),
        next_cursor: offset + limit < size ? String(offset + limit) : null,
        total_count: size,
        me: await standingOf(viewer),
      }
    },
  }
}
