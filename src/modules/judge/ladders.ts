import { createHash } from 'node:crypto'
import { Refusal } from '../../contracts/errors.ts'
import { type Clock, DAY_MS } from '../../platform/clock.ts'
import { Outage } from '../../platform/outage.ts'
import { createMemorySortedSets } from '../../platform/sorted-sets/memory-sorted-sets.ts'
import type { Change, RankedRow, SortedSets } from '../../platform/sorted-sets/sorted-sets.ts'

const TTL_MS = DAY_MS
/**
 * A member that is nobody. Its score is the version up to which the set is right. Being in the set, it is lost with
 * it, and it comes last because every sort key is below 0.
 */
const APPLIED = 'applied'
/** A pass that is joined may have begun too early, and the set may be lost during another. */
const MAX_PASSES = 4

/** A ladder is one order of some people, kept in the sorted set with this key. */
interface Keyed {
  key: string
}

/** How one kind of ladder is read from the database. */
export interface LadderSource<Ladder> {
  /** It counts the changes in the order of their commits. */
  readVersion(ladder: Ladder): Promise<number>
  /** Comes before a set is filled from nothing. */
  prepare?(ladder: Ladder): Promise<void>
  /**
   * In slices, all who changed after `applied`, or everyone if that is undefined. `reached` is read before them, so
   * that a row is never older than its version, and a late writer's is refused. Every score is below 0.
   */
  readChanges(ladder: Ladder, applied: number | undefined, reached: number): AsyncIterable<Change[]>
}

/** With its rules in a set's key, a late writer cannot mix two of them, and views that agree share a set. */
export function digestOf(rules: unknown): string {
  return createHash('sha256').update(JSON.stringify(rules)).digest('base64url').slice(0, 16)
}

/** Each read holds all that was committed up to `version`, rebuilding the set if it is lost. */
export interface Ladders<Ladder> {
  page(ladder: Ladder, version: number, offset: number, limit: number): Promise<{ size: number; rows: RankedRow[] }>
  find(ladder: Ladder, version: number, members: string[]): Promise<(RankedRow | undefined)[]>
  /** Applies what has changed, if the set is there. One that nobody reads is never filled. */
  follow(ladder: Ladder): Promise<void>
}

export function keepLadders<Ladder extends Keyed>(sets: SortedSets, source: LadderSource<Ladder>): Ladders<Ladder> {
  const passes = new Map<string, Promise<void>>()

  /** Undefined unless the set is whole. */
  async function appliedIn({ key }: Ladder): Promise<number | undefined> {
    return (await sets.find(key, APPLIED))?.row?.score
  }

  /** Returns the change that says how far it came. */
  async function putChanges(ladder: Ladder, applied: number | undefined): Promise<Change[]> {
    const reached = await source.readVersion(ladder)
    for await (const changes of source.readChanges(ladder, applied, reached))
      await sets.put(ladder.key, changes, TTL_MS)
    return [{ member: APPLIED, score: reached, version: reached }]
  }

  async function update(ladder: Ladder, applied: number | undefined): Promise<void> {
    if (applied !== undefined) return sets.put(ladder.key, await putChanges(ladder, applied), TTL_MS)
    await source.prepare?.(ladder)
    await sets.rebuild(ladder.key, () => putChanges(ladder, undefined), TTL_MS)
  }

  /** Those who need the same set in this process share one pass. */
  function pass(ladder: Ladder, applied: number | undefined): Promise<void> {
    const running = passes.get(ladder.key) ?? update(ladder, applied).finally(() => passes.delete(ladder.key))
    passes.set(ladder.key, running)
    return running
  }

  async function readAt<Found>(
    ladder: Ladder,
    version: number,
    read: () => Promise<Found | undefined>,
  ): Promise<Found> {
    for (let made = 0; ; made++) {
      const applied = await appliedIn(ladder)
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
    async follow(ladder) {
      const applied = await appliedIn(ladder)
      if (applied !== undefined && applied < (await source.readVersion(ladder))) await update(ladder, applied)
    },
  }
}

/** Any set catches up from the database, so one in this process serves as well while the shared ones are away. */
export function withSpareSets<Args extends unknown[], Result>(
  { sortedSets, clock }: { sortedSets: SortedSets; clock: Clock },
  createReader: (sets: SortedSets) => (...args: Args) => Promise<Result>,
): (...args: Args) => Promise<Result> {
  const read = createReader(sortedSets)
  let readSpare: typeof read | undefined
  return (...args) =>
    read(...args).catch((error) => {
      if (!(error instanceof Outage)) throw error
      readSpare ??= createReader(createMemorySortedSets(clock))
      return readSpare(...args)
    })
}
