import { createHash } from 'node:crypto'
import { Refusal } from '../../../../../contracts/errors.ts'
import type { ContestImport } from '../../../../../contracts/judge/contests/clics.ts'
import { HOUR_MS } from '../../../../../platform/clock.ts'
import type { Tx } from '../../../../../platform/db/database.ts'
import type { User } from '../../../../accounts/index.ts'
import type { JudgeContext } from '../../../context.ts'
import type { JudgeTables } from '../../../tables.ts'
import { contestChanged } from '../../changes.ts'
import type { ContestRunRow } from '../../competing/tables.ts'
import type { ContestProblemRow, ContestRow } from '../../setup/tables.ts'
import { logChanges } from '../change-log.ts'
import { discardImport, discardJob } from './discard.ts'
import { planContest, planProblems, requireEnded } from './plan-contest.ts'
import { type EntrantPlan, planEntrants } from './plan-entrants.ts'
import { planRuns } from './plan-runs.ts'
import { readFeed } from './read-feed.ts'
import { planVerdicts } from './verdicts.ts'

const SLICE_ROWS = 100

export interface ContestImportOptions {
  /** Absent for a command: admins then organise the contest. */
  owner?: User
  /** Takes a feed that stops before its contest ends. */
  isUnfinished?: boolean
  onProgress?(storedRuns: number, allRuns: number): void
}

interface Plan extends EntrantPlan {
  contest: ContestRow
  problems: ContestProblemRow[]
  runs: ContestRunRow[]
}

/** The whole feed is checked before anything is stored. The same importer gets the same contest for the same feed. */
export async function importContest(
  judge: JudgeContext,
  path: string,
  options: ContestImportOptions = {},
): Promise<ContestImport> {
  const feed = await readFeed(path, judge.stopping)
  const { verdicts, free } = planVerdicts([...feed.objects['judgement-types'].values()].slice(0, 1000))
  const contest = planContest(judge, feed, free)
  if (!options.isUnfinished) requireEnded(feed)
  const problems = planProblems(judge, feed, contest)
  const people = await planEntrants(judge, feed, contest.id)
  const runs = await planRuns(judge, feed, { contest, problems, entrants: people.entrants, verdicts })

  const key = createHash('sha256')
    .update(`${options.owner?.id ?? ''} ${feed.digest}`)
    .digest('hex')
  const id =
    (await findImported(judge, key)) ?? (await store(judge, { ...people, contest, problems, runs }, key, options))
  return {
    ...{ id, title: contest.title, is_new: id === contest.id },
    ...{ entrant_count: people.entrants.size, problem_count: problems.length, run_count: runs.length },
    pending_count: runs.filter(({ verdict }) => verdict === null || verdict === 'JE').length,
    skipped_count: feed.objects.submissions.size - runs.length,
  }
}

async function findImported({ db }: JudgeContext, key: string): Promise<string | undefined> {
  return (await db.primary.selectFrom('contests').select('id').where('import_key', '=', key).executeTakeFirst())?.id
}

async function store(judge: JudgeContext, plan: Plan, key: string, options: ContestImportOptions): Promise<string> {
  const { id, title } = plan.contest
  try {
    await storeDraft(judge, plan, options)
    await judge.db.transaction(async (tx) => {
      const { numUpdatedRows } = await tx
        .updateTable('contests')
        .set({ import_key: key, is_published: 1, owner_id: options.owner?.id ?? null })
        .where('id', '=', id)
        .where('external_id', 'is not', null)
        .executeTakeFirst()
      if (numUpdatedRows === 0n) throw new Refusal('unavailable', 'The import took too long, and was given up')
      await contestChanged(judge, tx, id, { rerank: true })
      await judge.audit.record(tx, options.owner, 'judge.contest-import', title)
    })
    return id
  } catch (error) {
    // If this fails too, the job does it later.
    await discardImport(judge, id, judge.stopping).catch(() => {})
    // Of two imports of one feed at once, the key's constraint lets one complete.
    const winner = await findImported(judge, key)
    if (winner) return winner
    throw error
  }
}

/** Unpublished and without an owner, so that nobody but an admin sees it before it is whole. */
async function storeDraft(judge: JudgeContext, plan: Plan, { onProgress }: ContestImportOptions): Promise<void> {
  const contestId = plan.contest.id
  const idsOf = (rows: { id: string }[]): string[] => rows.map(({ id }) => id)

  async function inSlices<Row>(
    rows: Row[],
    write: (tx: Tx<JudgeTables>, slice: Row[]) => Promise<unknown>,
    onStored?: (count: number, total: number) => void,
  ): Promise<void> {
    for (let from = 0; from < rows.length; from += SLICE_ROWS) {
      judge.stopping.throwIfAborted()
      await judge.db.transaction((tx) => write(tx, rows.slice(from, from + SLICE_ROWS)))
      onStored?.(Math.min(from + SLICE_ROWS, rows.length), rows.length)
    }
  }

  await judge.db.transaction(async (tx) => {
    await tx.insertInto('contests').values(plan.contest).execute()
    await judge.jobs.enqueue(tx, discardJob, { contestId }, { delayMs: HOUR_MS })
  })
  await inSlices(plan.problems, (tx, rows) => tx.insertInto('contest_problems').values(rows).execute())
  await inSlices([...plan.groups.values()], async (tx, rows) => {
    await tx.insertInto('contest_groups').values(rows).execute()
    await logChanges(tx, contestId, 'group', idsOf(rows))
  })
  await inSlices([...plan.organisations.values()], async (tx, rows) => {
    await tx.insertInto('contest_organisations').values(rows).execute()
    await logChanges(tx, contestId, 'organisation', idsOf(rows))
  })
  await inSlices([...plan.entrants.values()], async (tx, rows) => {
    await tx.insertInto('contest_entrants').values(rows).execute()
    await logChanges(tx, contestId, 'entrant', idsOf(rows))
  })
  await inSlices(plan.memberships, (tx, rows) => tx.insertInto('contest_group_entrants').values(rows).execute())
  await inSlices(plan.runs, (tx, rows) => tx.insertInto('contest_runs').values(rows).execute(), onProgress)
}
