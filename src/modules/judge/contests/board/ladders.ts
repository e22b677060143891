import { createHash } from 'node:crypto'
import { setImmediate as yieldToOthers } from 'node:timers/promises'
import { Refusal } from '../../../../contracts/errors.ts'
import { DAY_MS } from '../../../../platform/clock.ts'
import type { Change, RankedRow, SortedSets } from '../../../../platform/sorted-sets/sorted-sets.ts'
import type { JudgeContext } from '../../context.ts'
import { type ScoringRules, sortKeyOf } from '../../scoring/index.ts'
import type { ContestRow } from '../setup/tables.ts'
import { readVersion, selectPlacesAfter } from './place-store.ts'
import { belongsAt, fileStragglers } from './places.ts'
import { deriveRows, ENTRANTS_AT_ONCE } from './rows.ts'

type Deps = Pick<JudgeContext, 'db' | 'stopping'>

const TTL_MS = DAY_MS
/**
 * A member that is no entrant. Its score is the board's version up to which the set is right. Being in the set, it is
 * lost with it, and it comes last because every sort key is below 0.
 */
const APPLIED = 'applied'
/** A pass that is joined may have begun too early, and the set may be lost during another. */
const MAX_PASSES = 4

/** One order of one contest's entrants, which is one sorted set. */
export interface Ladder {
  key: string
  contestId: string
  rules: ScoringRules
  scope: string
  isOfficialOnly: boolean
}

/** The rules are part of the key, so a late writer cannot mix two of them, and views that agree share a set. */
export function ladderOf(contest: ContestRow, rules: ScoringRules, scope: string, isOfficialOnly: boolean): Ladder {
  const digest = createHash('sha256').update(JSON.stringify(rules)).digest('base64url').slice(0, 16)
  const key = ['judge:board', contest.id, contest.board_epoch, digest, scope, isOfficialOnly ? 'official' : 'all']
  return { key: key.join(':'), contestId: contest.id, rules, scope, isOfficialOnly }
}

/** Undefined unless the set is whole. */
async function appliedIn(sets: SortedSets, { key }: Ladder): Promise<number | undefined> {
  return (await sets.find(key, APPLIED))?.row?.score
}

/**
 * Puts each place that changed after `applied`, and returns the change that says so. A version is read before the
 * rows that go under it, so a row is never older than its version, and a late writer's is refused.
 */
async function putChanges(judge: Deps, sets: SortedSets, ladder: Ladder, applied: number): Promise<Change[]> {
  const { key, contestId, scope, rules, isOfficialOnly } = ladder
  const db = judge.db.primary
  const reached = await readVersion(db, contestId)
  for (let after = { version: applied + 1, member: '' }; ; await yieldToOthers()) {
    judge.stopping.throwIfAborted()
    const places = await selectPlacesAfter(db, { ...after, contestId, scope, limit: ENTRANTS_AT_ONCE })
    if (places.length === 0) break
    const rows = await deriveRows(db, rules, [...new Set(places.map((place) => place.entrant_id))])
    const changes = places.map((place): Change => {
      const row = rows.get(place.entrant_id)
      const isIn = row && belongsAt(row, place) && (row.is_official || !isOfficialOnly)
      return { member: place.member, score: isIn ? sortKeyOf(rules, row) : null, version: place.version }
    })
    await sets.put(key, changes, TTL_MS)
    const last = places[ENTRANTS_AT_ONCE - 1]
    if (!last) break
    after = last
  }
  return [{ member: APPLIED, score: reached, version: reached }]
}

async function update(judge: Deps, sets: SortedSets, ladder: Ladder, applied: number | undefined): Promise<void> {
  if (applied !== undefined) return sets.put(ladder.key, await putChanges(judge, sets, ladder, applied), TTL_MS)
  await fileStragglers(judge, ladder)
  await sets.rebuild(ladder.key, () => putChanges(judge, sets, ladder, 0), TTL_MS)
}

/** Applies what has changed, if the set is there. One that nobody reads is never filled. */
export async function followChanges(judge: Deps, sets: SortedSets, ladder: Ladder): Promise<void> {
  const applied = await appliedIn(sets, ladder)
  if (applied === undefined || applied >= (await readVersion(judge.db.primary, ladder.contestId))) return
  await update(judge, sets, ladder, applied)
}

/** Each read holds all that was committed up to `version`, rebuilding the set if it is lost. */
export interface Ladders {
  page(ladder: Ladder, version: number, offset: number, limit: number): Promise<{ size: number; rows: RankedRow[] }>
  find(ladder: Ladder, version: number, members: string[]): Promise<(RankedRow | undefined)[]>
}

export function createLadders(judge: Deps, sets: SortedSets): Ladders {
  const passes = new Map<string, Promise<void>>()

  /** Those who need the same set in this process share one pass. */
  function pass(ladder: Ladder, applied: number | undefined): Promise<void> {
    const running =
      passes.get(ladder.key) ?? update(judge, sets, ladder, applied).finally(() => passes.delete(ladder.key))
    passes.set(ladder.key, running)
    return running
  }

  async function readAt<Found>(
    ladder: Ladder,
    version: number,
    read: () => Promise<Found | undefined>,
  ): Promise<Found> {
    for (let made = 0; ; made++) {
      const applied = await appliedIn(sets, ladder)
      const found = applied !== undefined && applied >= version ? await read() : undefined
      if (found) return found
      if (made === MAX_PASSES) throw new Refusal('unavailable', 'The scoreboard is being rebuilt')
      await pass(ladder, applied)
    }
  }

  return {
    async page(ladder, version, offset, limit) {
      const { size, rows } = await readAt(ladder, version, () => sets.page(ladder.key, offset, limit))
      return { size: size - 1, rows: rows.filter(({ member }) => member !== APPLIED) }
    },
    find: (ladder, version, members) =>
      readAt(ladder, version, async () => {
        const found = await Promise.all(members.map((member) => sets.find(ladder.key, member)))
        return found.includes(undefined) ? undefined : found.map((each) => each?.row)
      }),
  }
}
