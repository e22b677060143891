import { setImmediate as yieldToOthers } from 'node:timers/promises'
import type { Change, SortedSets } from '../../../../platform/sorted-sets/sorted-sets.ts'
import type { JudgeContext } from '../../context.ts'
import { digestOf, keepLadders, type Ladders as LaddersOf } from '../../ladders.ts'
import { type ScoringRules, sortKeyOf } from '../../scoring/index.ts'
import type { ContestRow } from '../setup/tables.ts'
import { readVersion, selectPlacesAfter } from './place-store.ts'
import { belongsAt, fileStragglers } from './places.ts'
import { deriveRows, ENTRANTS_AT_ONCE } from './rows.ts'

type Deps = Pick<JudgeContext, 'db' | 'stopping'>

/** One order of one contest's entrants, which is one sorted set. */
export interface Ladder {
  key: string
  contestId: string
  rules: ScoringRules
  scope: string
  isOfficialOnly: boolean
}

export type Ladders = LaddersOf<Ladder>

export function ladderOf(contest: ContestRow, rules: ScoringRules, scope: string, isOfficialOnly: boolean): Ladder {
  const key = [
    'judge:board',
    contest.id,
    contest.board_epoch,
    digestOf(rules),
    scope,
    isOfficialOnly ? 'official' : 'all',
  ]
  return { key: key.join(':'), contestId: contest.id, rules, scope, isOfficialOnly }
}

async function* readChanges(judge: Deps, ladder: Ladder, applied = 0): AsyncGenerator<Change[]> {
  const { contestId, scope, rules, isOfficialOnly } = ladder
  const db = judge.db.primary
  for (let after = { version: applied + 1, member: '' }; ; await yieldToOthers()) {
    judge.stopping.throwIfAborted()
    const places = await selectPlacesAfter(db, { ...after, contestId, scope, limit: ENTRANTS_AT_ONCE })
    if (places.length === 0) return
    const rows = await deriveRows(db, rules, [...new Set(places.map((place) => place.entrant_id))])
    yield places.map((place): Change => {
      const row = rows.get(place.entrant_id)
      const isIn = row && belongsAt(row, place) && (row.is_official || !isOfficialOnly)
      return { member: place.member, score: isIn ? sortKeyOf(rules, row) : null, version: place.version }
    })
    const last = places[ENTRANTS_AT_ONCE - 1]
    if (!last) return
    after = last
  }
}

export function createLadders(judge: Deps, sets: SortedSets): Ladders {
  return keepLadders<Ladder>(sets, {
    readVersion: ({ contestId }) => readVersion(judge.db.primary, contestId),
    prepare: (ladder) => fileStragglers(judge, ladder),
    readChanges: (ladder, applied) => readChanges(judge, ladder, applied),
  })
}
