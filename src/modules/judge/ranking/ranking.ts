import type { PageQuery } from '../../../contracts/common.ts'
import { Refusal } from '../../../contracts/errors.ts'
import type { RankingPage, Standing } from '../../../contracts/judge/ranking.ts'
import { Outage } from '../../../platform/outage.ts'
import { badCursor } from '../../../platform/paging.ts'
import type { RankedRow, SortedSets } from '../../../platform/sorted-sets/sorted-sets.ts'
import { toPerson, type User } from '../../accounts/index.ts'
import type { JudgeContext } from '../context.ts'
import { createSpareRanking } from './spare.ts'
import { RANKING_KEY, rebuildRanking } from './standings.ts'

export interface Ranking {
  page(viewer: User, query: PageQuery): Promise<RankingPage>
  standingOf(user: User): Promise<Standing | null>
}

type Read<Found> = (sets: SortedSets) => Promise<Found | undefined>

function toStanding({ rank, score }: RankedRow, user: User): Standing {
  return { rank, user: toPerson(user), solved_count: -score }
}

/** A reader who finds the set lost rebuilds it, and the others in this process wait for the same rebuild. */
export function createRanking(judge: JudgeContext): Ranking {
  const { sortedSets, directory } = judge
  const spare = createSpareRanking(judge)
  let rebuilding: Promise<void> | undefined

  async function readShared<Found>(read: Read<Found>): Promise<Found | undefined> {
    const found = await read(sortedSets)
    if (found) return found
    rebuilding ??= rebuildRanking(judge).finally(() => {
      rebuilding = undefined
    })
    await rebuilding
    return read(sortedSets)
  }

  async function whole<Found>(read: Read<Found>): Promise<Found> {
    const found = await readShared(read).catch(async (error) => {
      if (!(error instanceof Outage)) throw error
      return read(await spare())
    })
    if (!found) throw new Refusal('unavailable', 'The ranking is being rebuilt')
    return found
  }

  async function standingOf(user: User): Promise<Standing | null> {
    const { row } = await whole((sets) => sets.find(RANKING_KEY, user.id))
    return row ? toStanding(row, user) : null
  }

  return {
    standingOf,
    async page(viewer, { cursor, limit }) {
      if (cursor && !/^\d{1,9}$/.test(cursor)) throw badCursor()
      const offset = Number(cursor ?? 0)
      const { size, rows } = await whole((sets) => sets.page(RANKING_KEY, offset, limit))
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
