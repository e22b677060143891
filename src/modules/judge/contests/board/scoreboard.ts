import type { Scoreboard, ScoreboardQuery, ScoreRow } from '../../../../contracts/judge/contests/scoreboard.ts'
import { Outage } from '../../../../platform/outage.ts'
import { badCursor } from '../../../../platform/paging.ts'
import { createMemorySortedSets } from '../../../../platform/sorted-sets/memory-sorted-sets.ts'
import type { RankedRow } from '../../../../platform/sorted-sets/sorted-sets.ts'
import type { JudgeContext } from '../../context.ts'
import { idOfTieKey, sortKeyOf, tieKeyOf } from '../../scoring/index.ts'
import type { ContestAccess } from '../access.ts'
import { isFrozenAt } from '../phases.ts'
import { findContest, selectContestProblems } from '../store.ts'
import { EVERYONE, hasUnofficial } from './entrant-store.ts'
import { createLadders, type Ladder, type Ladders, ladderOf } from './ladders.ts'
import { readVersion } from './place-store.ts'
import { belongsAt } from './places.ts'
import { deriveRows, readFirstSolves, toScoreRow } from './rows.ts'
import { rulesOf } from './rules.ts'
import { searchLadder } from './search.ts'
import { requireSubject, type Subject } from './subject.ts'

const MAX_READS = 3

export interface Scoreboards {
  read(access: ContestAccess, query: ScoreboardQuery): Promise<Scoreboard>
  /** Applies the latest changes to the whole contest's sets. A group's catch up when they are read. */
  follow(contestId: string): Promise<void>
}

interface Reading {
  judge: JudgeContext
  access: ContestAccess
  subject: Subject
  q: string | undefined
  offset: number
  limit: number
}

interface Rows {
  total: number
  items: ScoreRow[]
  me: ScoreRow | null
  /** False if one of these rows changed between reading its position and reading its runs. */
  isSteady: boolean
}

async function listPositions(
  { judge, q, offset, limit }: Reading,
  ladders: Ladders,
  ladder: Ladder,
  version: number,
): Promise<{ size: number; rows: RankedRow[] }> {
  if (q === undefined) return ladders.page(ladder, version, offset, limit)
  const found = await searchLadder(judge.db.primary, ladders, ladder, version, q)
  return { size: found.length, rows: found.slice(offset, offset + limit) }
}

/** The sets give the order and the ranks. All that is shown, and whether it may be, comes from the database. */
async function readRows(reading: Reading, ladders: Ladders): Promise<Rows> {
  const { contest, entrant } = reading.access
  const { rules, scope } = reading.subject
  const db = reading.judge.db.primary
  const [version, isMixed] = await Promise.all([readVersion(db, contest.id), hasUnofficial(db, contest.id)])
  const ladder = ladderOf(contest, rules, scope, false)
  const { size, rows: listed } = await listPositions(reading, ladders, ladder, version)
  const [mine] = entrant ? await ladders.find(ladder, version, [tieKeyOf(entrant)]) : []
  const positions = mine ? [...listed, mine] : listed
  const members = positions.map(({ member }) => member)
  const ranked = isMixed ? await ladders.find(ladderOf(contest, rules, scope, true), version, members) : positions
  const [derived, firsts] = await Promise.all([
    deriveRows(db, rules, members.map(idOfTieKey)),
    readFirstSolves(db, contest.id, rules),
  ])
  let isSteady = true
  const rows = positions.map(({ member, score }, index) => {
    const row = derived.get(idOfTieKey(member))
    const official = ranked[index]
    const isRanked = row?.is_official ? official?.score === score : official === undefined
    if (!(row && isRanked && belongsAt(row, { scope, member }) && sortKeyOf(rules, row) === score)) isSteady = false
    return row && toScoreRow(row, row.is_official ? (official?.rank ?? null) : null, firsts)
  })
  const items = rows.slice(0, listed.length).filter((row) => row !== undefined)
  return { total: size, items, me: rows[listed.length] ?? null, isSteady }
}

async function readSteadily(reading: Reading, ladders: Ladders): Promise<Rows> {
  for (let reads = 1; ; reads++) {
    const rows = await readRows(reading, ladders)
    if (rows.isSteady || reads === MAX_READS) return rows
  }
}

export function createScoreboards(judge: JudgeContext): Scoreboards {
  const db = judge.db.primary
  const shared = createLadders(judge, judge.sortedSets)
  /** Any set catches up from the database, so one in this process serves as well while the shared ones are away. */
  let spare: Ladders | undefined

  return {
    async read(access, query) {
      const { cursor, limit, q, view } = query
      if (cursor && !/^\d{1,9}$/.test(cursor)) throw badCursor()
      const offset = Number(cursor ?? 0)
      const subject = await requireSubject(judge, access, query)
      const reading = { judge, access, subject, q, offset, limit }
      const { total, items, me } = await readSteadily(reading, shared).catch((error) => {
        if (!(error instanceof Outage)) throw error
        spare ??= createLadders(judge, createMemorySortedSets(judge.clock))
        return readSteadily(reading, spare)
      })
      return {
        items,
        next_cursor: offset + limit < total ? String(offset + limit) : null,
        total_count: total,
        me,
        is_frozen: view === 'public' && isFrozenAt(access.contest, access.nowMs),
        problems: subject.problems,
        groups: subject.groups,
      }
    },
    async follow(contestId) {
      const contest = await findContest(db, contestId)
      if (!contest) return
      const problems = await selectContestProblems(db, contestId)
      for (const view of ['public', 'jury'] as const) {
        const rules = rulesOf(contest, problems, view)
        for (const isOfficialOnly of [false, true])
          await shared.follow(ladderOf(contest, rules, EVERYONE, isOfficialOnly))
      }
    },
  }
}
