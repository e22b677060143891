import { LRUCache } from 'lru-cache'
import type { ScoreRow } from '../../../../contracts/judge/contests/scoreboard.ts'
import { SECOND_MS } from '../../../../platform/clock.ts'
import type { RankedRow, SortedSets } from '../../../../platform/sorted-sets/sorted-sets.ts'
import type { JudgeContext } from '../../context.ts'
import { idOfTieKey, sortKeyOf, tieKeyOf } from '../../scoring/index.ts'
import type { EntrantRow } from '../entrants/tables.ts'
import type { ContestRow } from '../setup/tables.ts'
import { hasUnofficial } from './entrant-store.ts'
import { createLadders, type Ladder, ladderOf } from './ladders.ts'
import { readVersion } from './place-store.ts'
import { belongsAt } from './places.ts'
import { deriveRows, type FirstSolve, readFirstSolves, toScoreRow } from './rows.ts'
import { searchLadder } from './search.ts'
import type { Subject } from './subject.ts'

const MAX_READS = 3
const SHARED_PAGES = 50
const SHARED_FOR_MS = 5 * SECOND_MS

export interface PageRequest extends Pick<Subject, 'rules' | 'scope'> {
  contest: ContestRow
  q: string | undefined
  offset: number
  limit: number
}

/** One state of one scope's standings. */
interface Moment {
  version: number
  all: Ladder
  /** Undefined while every entrant is official, when `all` gives the ranks too. */
  official: Ladder | undefined
  firsts: FirstSolve[]
}

interface Page extends Moment {
  total: number
  rows: ScoreRow[]
  /** False if one of these rows changed between reading its position and reading its runs. */
  isSteady: boolean
}

export type ReadPage = (
  request: PageRequest,
  entrant: EntrantRow | undefined,
) => Promise<{ total: number; items: ScoreRow[]; me: ScoreRow | null }>

/** The sets give the order and the ranks. All that is shown, and whether it may be, comes from the database. */
export function createPageReader(judge: Pick<JudgeContext, 'db' | 'stopping'>, sets: SortedSets): ReadPage {
  const db = judge.db.primary
  const ladders = createLadders(judge, sets)
  /** One hint sends a whole room for the same page. The key holds the version, so none is served after a change. */
  const shared = new LRUCache<string, Promise<Page>>({ max: SHARED_PAGES, ttl: SHARED_FOR_MS })

  async function describe(at: Moment, positions: RankedRow[]): Promise<Pick<Page, 'rows' | 'isSteady'>> {
    const { rules, scope } = at.all
    const members = positions.map(({ member }) => member)
    const ranked = at.official ? await ladders.find(at.official, at.version, members) : positions
    const derived = await deriveRows(db, rules, members.map(idOfTieKey))
    let isSteady = true
    const rows = positions.flatMap(({ member, score }, index) => {
      const row = derived.get(idOfTieKey(member))
      const official = ranked[index]
      const isRanked = row?.is_official ? official?.score === score : official === undefined
      isSteady &&= !!row && isRanked && belongsAt(row, { scope, member }) && sortKeyOf(rules, row) === score
      return row ? toScoreRow(row, row.is_official ? (official?.rank ?? null) : null, at.firsts) : []
    })
    return { rows, isSteady }
  }

  async function loadPage(request: PageRequest, all: Ladder, version: number): Promise<Page> {
    const { contest, rules, scope, q, offset, limit } = request
    const found = q === undefined ? undefined : await searchLadder(db, ladders, all, version, q)
    const { size, rows } = found
      ? { size: found.length, rows: found.slice(offset, offset + limit) }
      : await ladders.page(all, version, offset, limit)
    const [isMixed, firsts] = await Promise.all([hasUnofficial(db, contest.id), readFirstSolves(db, contest.id, rules)])
    const at = { version, all, official: isMixed ? ladderOf(contest, rules, scope, true) : undefined, firsts }
    return { ...at, ...(await describe(at, rows)), total: size }
  }

  async function sharePage(request: PageRequest): Promise<Page> {
    const { contest, rules, scope, q, offset, limit } = request
    const all = ladderOf(contest, rules, scope, false)
    const version = await readVersion(db, contest.id)
    const key = JSON.stringify([all.key, version, offset, limit, q])
    const known = shared.get(key)
    if (known) return known
    const page = loadPage(request, all, version)
    shared.set(key, page)
    page.catch(() => shared.delete(key))
    return page
  }

  async function findOwn(page: Page, entrant: EntrantRow | undefined): Promise<Pick<Page, 'rows' | 'isSteady'>> {
    const rows = page.rows.filter(({ id }) => id === entrant?.id)
    if (!entrant || rows.length > 0) return { rows, isSteady: true }
    const [position] = await ladders.find(page.all, page.version, [tieKeyOf(entrant)])
    return position ? describe(page, [position]) : { rows, isSteady: true }
  }

  return async (request, entrant) => {
    for (let reads = 1; ; reads++) {
      const page = await sharePage(request)
      const own = await findOwn(page, entrant)
      if (reads < MAX_READS && !(page.isSteady && own.isSteady)) continue
      return { total: page.total, items: page.rows, me: own.rows[0] ?? null }
    }
  }
}
