import { setImmediate } from 'node:timers/promises'
import { DAY_MS } from '../../../platform/clock.ts'
import { deleteInSlices } from '../../../platform/db/prune.ts'
import { defineJob, type JobHandler } from '../../../platform/jobs/job.ts'
import type { Thread } from '../../../platform/threads/thread.ts'
import type { JudgeContext } from '../context.ts'
import type { JudgeTables } from '../tables.ts'
import { chooseEntries, type Entry } from './entries.ts'
import type { Fingerprinted } from './matching/fingerprints.ts'
import type { MatchingCalls } from './matching/worker.ts'
import { countSourceCharacters, deleteSomePairs, insertPairs, selectSources } from './pair-store.ts'
import {
  deleteCheck,
  findCheck,
  findTemplates,
  finishPart,
  selectParts,
  selectSpentCheckIds,
  updateCheck,
} from './store.ts'
import type { PairRow } from './tables.ts'

export type Matcher = Thread<MatchingCalls>

/** Does one problem and queues the next, so a restart loses one problem's work at most. */
export const checkNextProblem = defineJob<{ checkId: string }>('judge.check-similarity', {
  priority: 'low',
  maxAttempts: 5,
})

const SLICE_SOURCES = 40
/** Beyond this, for one problem, a sample of the prints is compared, which bounds the memory. */
const CHARACTERS_IN_FULL = 10_000_000
/** The share of a problem's time that goes into reading its sources. */
const READING_SHARE = 0.9
const RETENTION_MS = 365 * DAY_MS
const PRUNED_AT_ONCE = 1000

async function fingerprintEntries(
  { db }: JudgeContext,
  matcher: Matcher,
  entries: Entry[],
  onProgress: (share: number) => Promise<void>,
): Promise<Fingerprinted[]> {
  const slices = Array.from({ length: Math.ceil(entries.length / SLICE_SOURCES) }, (_, at) =>
    entries.slice(at * SLICE_SOURCES, (at + 1) * SLICE_SOURCES).map(({ id }) => id),
  )
  let characters = 1
  for (const ids of slices) {
    characters += await countSourceCharacters(db.primary, ids)
    await setImmediate()
  }
  const stride = Math.ceil(characters / CHARACTERS_IN_FULL)
  const read: Fingerprinted[] = []
  for (const ids of slices) {
    read.push(...(await matcher.call('fingerprintAll', await selectSources(db.fresh, ids), stride)))
    await onProgress(read.length / entries.length)
  }
  return read
}

async function checkOne(judge: JudgeContext, matcher: Matcher, checkId: string, signal: AbortSignal): Promise<void> {
  const { db } = judge
  const check = await findCheck(db.primary, 'id', checkId)
  if (check?.status !== 'running') return
  const parts = await selectParts(db.primary, checkId)
  const part = parts.find(({ compared_count }) => compared_count === null)
  if (!part) {
    const ending = { status: 'done', progress: 1, finished_at: judge.clock.now() } as const
    return db.transaction((tx) => updateCheck(tx, checkId, 'running', ending))
  }
  const { placed_id } = part
  const { entries, isCut } = await chooseEntries(db.fresh, check.kind, placed_id)
  const read = await fingerprintEntries(judge, matcher, entries, (share) => {
    signal.throwIfAborted()
    const progress = (part.position + share * READING_SHARE) / parts.length
    return db.transaction((tx) => updateCheck(tx, checkId, 'running', { progress }))
  })
  const found = await matcher.call('compare', read, await findTemplates(db.primary, placed_id))
  const pairs = found.pairs.flatMap((pair): PairRow[] => {
    const [first, second] = [entries[pair.first], entries[pair.second]]
    if (!first || !second) return []
    const row = {
      ...{ id: judge.newId(), check_id: checkId, placed_id, per_mille: Math.round(pair.score * 1000) },
      ...{ first_id: first.id, first_author_id: first.author_id },
      ...{ second_id: second.id, second_author_id: second.author_id },
    }
    return [row]
  })
  const result = {
    ...{ compared_count: entries.length, pair_count: pairs.length, ignored: JSON.stringify(found.ignored) },
    is_cut: isCut || found.isCut ? 1 : 0,
  } as const
  await db.transaction(async (tx) => {
    if (!(await finishPart(tx, { ...part, ...result }))) return
    await insertPairs(tx, pairs)
    await updateCheck(tx, checkId, 'running', { progress: (part.position + 1) / parts.length })
    await judge.jobs.enqueue(tx, checkNextProblem, { checkId })
  })
}

export function checkHandler(judge: JudgeContext, matcher: Matcher): JobHandler<{ checkId: string }> {
  return {
    run: ({ checkId }, { signal }) => checkOne(judge, matcher, checkId, signal),
    onDead: (tx, { checkId }) =>
      updateCheck(tx.tables<JudgeTables>(), checkId, 'running', { status: 'failed', finished_at: judge.clock.now() }),
    onRetry: (tx, { checkId }) =>
      updateCheck(tx.tables<JudgeTables>(), checkId, 'failed', { status: 'running', finished_at: null }),
  }
}

export async function pruneChecks({ db, clock }: JudgeContext, signal: AbortSignal): Promise<void> {
  for (const id of await selectSpentCheckIds(db.primary, clock.now() - RETENTION_MS, PRUNED_AT_ONCE)) {
    signal.throwIfAborted()
    await deleteInSlices(db, signal, (tx, limit) => deleteSomePairs(tx, id, limit))
    await db.transaction((tx) => deleteCheck(tx, id))
  }
}
