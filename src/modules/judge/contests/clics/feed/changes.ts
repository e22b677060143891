import { selectChanges } from '../change-log.ts'
import { COLLECTIONS, inSlices, type Shown } from '../objects/collections.ts'
import { isHeld, showsTeam, toJudgement, toSubmission } from '../objects/present.ts'
import { type RunFacts, SLICE_ROWS, selectNames, selectRuns } from '../objects/store.ts'
import type { ChangeKind, ChangeRow } from '../tables.ts'
import { type Clics, clicsId, type View } from '../view.ts'

/* The events that the change log and the freeze give rise to, in slices. */

export interface FeedEvent {
  type: string
  id: string | null
  data: object | null
}

export type Events = AsyncGenerator<FeedEvent[]>

export interface Changes {
  lastPosition: number
  /** The external id of each object, by its own. */
  of(kind: ChangeKind): Map<string, string | null>
}

export function eventsOf(type: string, objects: (Shown | null)[]): FeedEvent[] {
  return objects.flatMap((data) => (data ? { type, id: data.id, data } : []))
}

export async function readChanges({ db }: Clics, contestId: string, position: number): Promise<Changes> {
  const byKind = new Map<ChangeKind, Map<string, string | null>>()
  let lastPosition = position
  for await (const rows of inSlices<ChangeRow>(() => selectChanges(db.primary, contestId, lastPosition, SLICE_ROWS))) {
    for (const row of rows) {
      byKind.set(row.kind, (byKind.get(row.kind) ?? new Map()).set(row.object_id, row.external_id))
      lastPosition = row.position
    }
  }
  return { lastPosition, of: (kind) => byKind.get(kind) ?? new Map() }
}

function* slicesOf(all: Iterable<string>): Generator<string[]> {
  const ids = [...all]
  for (let from = 0; from < ids.length; from += SLICE_ROWS) yield ids.slice(from, from + SLICE_ROWS)
}

/** Deletions are only added to `gone`, since they must wait for all that referred to them. */
export async function* changedObjects(
  clics: Clics,
  view: View,
  type: 'groups' | 'organizations' | 'teams' | 'clarifications',
  changed: Map<string, string | null>,
  gone: FeedEvent[],
): Events {
  for (const ids of slicesOf(changed.keys())) {
    const objects = await COLLECTIONS[type].load(clics, view, ids)
    // A team can leave a view. A clarification that is not in one never was, and its very id is private.
    const missing = ids.filter((id) => (type === 'clarifications' ? view.isJury && !objects.has(id) : !objects.get(id)))
    const names = type === 'teams' ? await selectNames(clics.db.primary, 'contest_entrants', missing) : undefined
    for (const id of missing) gone.push({ type, id: names?.get(id) ?? changed.get(id) ?? id, data: null })
    yield eventsOf(type, [...objects.values()])
  }
}

function deletion(type: 'submissions' | 'judgements', run: RunFacts): FeedEvent {
  return { type, id: clicsId(run), data: null }
}

function runEvents(view: View, run: RunFacts): FeedEvent[] {
  return [...eventsOf('submissions', [toSubmission(view, run)]), ...eventsOf('judgements', [toJudgement(view, run)])]
}

/** The same whether the run was judged or not. */
function withdrawal(run: RunFacts): FeedEvent[] {
  return [deletion('judgements', run), deletion('submissions', run)]
}

export async function* allRuns({ db }: Clics, view: View): Events {
  const contestId = view.contest.id
  for await (const runs of inSlices<RunFacts>((after) => selectRuns(db.primary, { contestId, after }))) {
    yield runs.flatMap((run) => runEvents(view, run))
  }
}

/** Outside the jury, a team's runs come and go with it. */
export async function* runsOfTeams({ db }: Clics, view: View, entrantIds: Iterable<string>): Events {
  if (view.isJury || !view.seesProblems) return
  for (const entrantId of entrantIds) {
    for await (const runs of inSlices<RunFacts>((after) => selectRuns(db.primary, { entrantId, after }))) {
      yield runs.flatMap((run) => (showsTeam(view, entrantId, run) ? runEvents(view, run) : withdrawal(run)))
    }
  }
}

/** A held verdict gives no event at all, and has no say in the order of the others. */
export async function* changedRuns({ db }: Clics, view: View, changes: Changes): Events {
  if (!view.seesProblems) return
  const [sent, judged] = [changes.of('run'), changes.of('verdict')]
  const select = async (ids: string[]): Promise<RunFacts[]> =>
    (await selectRuns(db.primary, { ids })).filter((run) => showsTeam(view, run.entrant_id, run))
  const verdictEvents = (run: RunFacts): FeedEvent[] =>
    judged.has(run.id) && !isHeld(view, run) && run.verdict === null ? [deletion('judgements', run)] : []

  for (const ids of slicesOf(sent.keys())) {
    yield (await select(ids)).flatMap((run) =>
      run.is_ignored ? withdrawal(run) : [...runEvents(view, run), ...verdictEvents(run)],
    )
  }
  const position = new Map([...judged.keys()].map((id, index) => [id, index]))
  for (const ids of slicesOf([...judged.keys()].filter((id) => !sent.has(id)))) {
    const runs = (await select(ids)).toSorted((a, b) => (position.get(a.id) ?? 0) - (position.get(b.id) ?? 0))
    yield runs.flatMap((run) => [...eventsOf('judgements', [toJudgement(view, run)]), ...verdictEvents(run)])
  }
}

/** After a thaw, the verdicts that were held. After the freeze has moved forward, the deletion of those that now are. */
export async function* movedFreeze({ db }: Clics, view: View, wasHeldFromMs: number | null): Events {
  if (wasHeldFromMs === view.heldFromMs) return
  const [before, now] = [wasHeldFromMs ?? Number.POSITIVE_INFINITY, view.heldFromMs ?? Number.POSITIVE_INFINITY]
  const first = { submitted_at: Math.min(before, now), id: '' }
  const contestId = view.contest.id
  for await (const runs of inSlices<RunFacts>((after) =>
    selectRuns(db.primary, { contestId, after: after ?? first }),
  )) {
    yield runs.flatMap((run) =>
      now < before && toSubmission(view, run)
        ? deletion('judgements', run)
        : eventsOf('judgements', [toJudgement(view, run)]),
    )
  }
}
