import type { Card, CardRequest, ContestCard, ResultCard } from '../../../contracts/activity.ts'
import { toTime } from '../../../contracts/common.ts'
import { phaseOf } from '../contests/phases.ts'
import type { ContestRow } from '../contests/setup/tables.ts'
import type { JudgeContext } from '../context.ts'
import { createDiscussion } from '../discussion/discussion.ts'
import { toProblemName } from '../problems/problems.ts'
import { loadProblems } from '../submissions/lists.ts'
import { areResultsOpen, isOpenToAll } from './openness.ts'
import type { ReadResults } from './results.ts'
import { selectContests, selectStandingSolves } from './store.ts'

type Describe = (request: CardRequest) => Card | undefined

async function loadSolves(judge: JudgeContext, requests: CardRequest[]): Promise<Describe> {
  const claimed = requests.flatMap(({ authorId, ids }) => ids.map((id) => ({ author_id: authorId, problem_id: id })))
  const solves = await selectStandingSolves(judge.db.primary, claimed)
  if (solves.length === 0) return () => undefined
  const standing = new Set(solves.map(({ author_id, problem_id }) => author_id + problem_id))
  // As a guest would: a problem in a running contest or exam is left out for everyone.
  const problemIds = [...new Set(solves.map(({ problem_id }) => problem_id))]
  const rows = await loadProblems(judge, await createDiscussion(judge).findOpen(undefined, problemIds))
  return ({ authorId, ids }) => {
    const problems = ids.flatMap((id) => {
      const row = rows.get(id)
      return row?.visibility === 'public' && standing.has(authorId + id) ? toProblemName(row) : []
    })
    return problems.length > 0 ? { kind: 'solves', problems } : undefined
  }
}

function toContestCard(contest: ContestRow, nowMs: number): ContestCard {
  const { id, title, rules } = contest
  const times = { starts_at: toTime(contest.starts_at), ends_at: toTime(contest.ends_at) }
  return { kind: 'contest', contest: { id, title, rules, phase: phaseOf(contest, nowMs), ...times } }
}

async function loadContests(judge: JudgeContext, readResults: ReadResults, requests: CardRequest[]): Promise<Describe> {
  const nowMs = judge.clock.now()
  const rows = await selectContests(judge.db.primary, [...new Set(requests.flatMap(({ ids }) => ids))])
  const open = new Map(rows.filter(isOpenToAll).map((contest) => [contest.id, contest]))
  const results = new Map<string, Map<string, ResultCard>>()
  for (const contest of open.values()) {
    const asked = requests.filter(({ kind, ids }) => kind === 'result' && ids[0] === contest.id)
    if (asked.length === 0 || !areResultsOpen(contest, nowMs)) continue
    results.set(
      contest.id,
      await readResults(
        contest,
        asked.map(({ authorId }) => authorId),
      ),
    )
  }
  return ({ kind, authorId, ids: [id = ''] }) => {
    if (kind === 'result') return results.get(id)?.get(authorId)
    const contest = open.get(id)
    return contest && toContestCard(contest, nowMs)
  }
}

/** Asks the primary, and tells nothing that the profiles and the public scoreboards do not. */
export async function describeCards(
  judge: JudgeContext,
  readResults: ReadResults,
  requests: CardRequest[],
): Promise<(Card | undefined)[]> {
  const isOfSolves = ({ kind }: CardRequest): boolean => kind === 'solves'
  const [ofSolves, ofContest] = await Promise.all([
    loadSolves(judge, requests.filter(isOfSolves)),
    loadContests(
      judge,
      readResults,
      requests.filter((request) => !isOfSolves(request)),
    ),
  ])
  return requests.map((request) => (isOfSolves(request) ? ofSolves : ofContest)(request))
}
