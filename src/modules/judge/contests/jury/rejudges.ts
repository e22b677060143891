import { setImmediate as yieldToOthers } from 'node:timers/promises'
import { type Page, type PageQuery, toTime, toTimeOrNull } from '../../../../contracts/common.ts'
import { Refusal } from '../../../../contracts/errors.ts'
import type { ContestRejudge, RejudgedRun } from '../../../../contracts/judge/contests/jury-rejudges.ts'
import type { RejudgedQuery } from '../../../../contracts/judge/rejudges.ts'
import type { Tx } from '../../../../platform/db/database.ts'
import { idCursor, toPage } from '../../../../platform/paging.ts'
import { toPerson, type User } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import { isAllJudged, progressOf } from '../../rejudging/outcomes.ts'
import { type ListedItem, selectItems, selectTallies } from '../../rejudging/store.ts'
import type { JudgeTables } from '../../tables.ts'
import { runResultOf } from '../competing/shares.ts'
import type { ContestRunRow } from '../competing/tables.ts'
import type { ContestRow } from '../setup/tables.ts'
import { selectContestProblems } from '../store.ts'
import { findContestRejudge, type JuryRejudge, selectContestRejudges } from './rejudge-store.ts'
import { findRuns } from './run-store.ts'
import { pointsOf, presenterOfRuns, requireJury } from './runs.ts'
import { type CountingJudging, findCountingJudgings, findEntrants } from './store.ts'

export interface RejudgeAddress {
  id: string
  rejudge_id: string
}

export async function requireRejudge(
  judge: JudgeContext,
  user: User,
  { id, rejudge_id }: RejudgeAddress,
): Promise<{ contest: ContestRow; rejudge: JuryRejudge }> {
  const contest = await requireJury(judge, user, id)
  const rejudge = await findContestRejudge(judge.db.primary, rejudge_id)
  if (rejudge?.contest_id !== contest.id) throw new Refusal('rejudge_not_found')
  return { contest, rejudge }
}

/** Writes the audit log, and tells the other judges. */
export async function recordRejudgeDeed(
  { audit, contestTopics }: JudgeContext,
  tx: Tx<JudgeTables>,
  user: User,
  action: string,
  contest: ContestRow,
  rejudge: JuryRejudge,
): Promise<void> {
  const problem = (await selectContestProblems(tx, contest.id)).find(({ id }) => id === rejudge.contest_problem_id)
  const [entrant] = (await findEntrants(tx, rejudge.entrant_id ? [rejudge.entrant_id] : [])).values()
  const scope = [entrant?.name, problem?.label, rejudge.verdict, rejudge.language]
  await audit.record(
    tx,
    user,
    action,
    [contest.title, ...scope, rejudge.id].filter(Boolean).join(' · '),
    rejudge.reason,
  )
  await contestTopics.jury.publishOnCommit(tx, contest.id, { kind: 'rejudges' })
}

async function presenterFor(
  { db, directory }: JudgeContext,
  contest: ContestRow,
  rows: JuryRejudge[],
): Promise<(row: JuryRejudge) => ContestRejudge> {
  const [problems, entrants, people, allTallies] = await Promise.all([
    selectContestProblems(db.primary, contest.id),
    findEntrants(
      db.primary,
      rows.flatMap((row) => row.entrant_id ?? []),
    ),
    directory.load(rows.flatMap((row) => [row.started_by, row.decided_by ?? []].flat())),
    selectTallies(
      db.primary,
      rows.map(({ id }) => id),
    ),
  ])
  function personOf(id: string | null): ContestRejudge['started_by'] {
    const user = people.get(id ?? '')
    return user ? toPerson(user) : null
  }
  return (row) => {
    const { id, state, verdict, language, reason, total_count, applied_count } = row
    const tallies = allTallies.filter(({ rejudge_id }) => rejudge_id === id)
    return {
      ...{ id, verdict, language, reason, total_count, applied_count, ...progressOf(tallies) },
      status: state !== 'held' ? state : isAllJudged(row, tallies) ? 'ready' : 'judging',
      problem: problems.find((problem) => problem.id === row.contest_problem_id) ?? null,
      entrant: entrants.get(row.entrant_id ?? '') ?? null,
      run_id: row.submission_id,
      includes_overridden: row.includes_overridden === 1,
      started_by: personOf(row.started_by),
      created_at: toTime(row.created_at),
      decided_by: personOf(row.decided_by),
      decided_at: toTimeOrNull(row.decided_at),
    }
  }
}

export async function showContestRejudge(judge: JudgeContext, user: User, at: RejudgeAddress): Promise<ContestRejudge> {
  const { contest, rejudge } = await requireRejudge(judge, user, at)
  return (await presenterFor(judge, contest, [rejudge]))(rejudge)
}

export async function listContestRejudges(
  judge: JudgeContext,
  user: User,
  contestId: string,
  { cursor, limit }: PageQuery,
): Promise<Page<ContestRejudge>> {
  const contest = await requireJury(judge, user, contestId)
  const rows = await selectContestRejudges(judge.db.primary, contest.id, idCursor(cursor), limit + 1)
  return toPage(rows, limit, (row) => row.id, await presenterFor(judge, contest, rows))
}

/** Of two true verdicts, the one that was asked for later counts. */
export function isSuperseded(item: ListedItem, counting: CountingJudging | undefined): boolean {
  return counting !== undefined && counting.number > item.number && counting.verdict !== 'JE'
}

export async function listRejudgedRuns(
  judge: JudgeContext,
  user: User,
  at: RejudgeAddress,
  { outcome, cursor, limit }: RejudgedQuery,
): Promise<Page<RejudgedRun>> {
  const db = judge.db.primary
  const { contest, rejudge } = await requireRejudge(judge, user, at)
  const items = await selectItems(db, rejudge.id, { outcome, after: idCursor(cursor), limit: limit + 1 })
  const ids = items.map((item) => item.submission_id)
  const [runs, counting] = await Promise.all([findRuns(db, ids), findCountingJudgings(db, ids)])
  const present = await presenterOfRuns(judge, contest, [...runs.values()])
  const shares = new Map<string, number | null>()
  for (const item of contest.rules === 'ioi' ? items : []) {
    if (item.verdict_before) shares.set(item.judging_before_id, (await runResultOf(db, item.judging_before_id)).share)
    if (item.verdict) shares.set(item.judging_id, (await runResultOf(db, item.judging_id)).share)
    await yieldToOthers()
  }
  function toRejudgedRun(item: ListedItem): RejudgedRun {
    const run = present(runs.get(item.submission_id) as ContestRunRow)
    return {
      ...{
        run,
        judging: item.number,
        outcome: item.outcome,
        verdict_before: item.verdict_before,
        verdict: item.verdict,
      },
      score_before: pointsOf(contest, run.problem, shares.get(item.judging_before_id) ?? null),
      score: pointsOf(contest, run.problem, shares.get(item.judging_id) ?? null),
      is_superseded: isSuperseded(item, counting.get(run.id)),
    }
  }
  return toPage(items, limit, (item) => item.submission_id, toRejudgedRun)
}
