import { entrantsChanged, runChanged } from '../../src/modules/judge/contests/changes.ts'
import { setRunResult } from '../../src/modules/judge/contests/competing/results.ts'
import { newEntrantRow } from '../../src/modules/judge/contests/entrants/new-entrants.ts'
import { newContestRow } from '../../src/modules/judge/contests/setup/new-contest.ts'
import { holdContest } from '../../src/modules/judge/contests/store.ts'
import { insertJudging, insertSubmission } from '../../src/modules/judge/submissions/store.ts'
import { finishWith, RIGHT } from './judge.ts'

export const MINUTE = 60_000

/** The judge's own context, for tests that write a contest's history without judging anything. */
export const judgeOf = (server) => server.app.modules.judge.context

/**
 * A published contest of five hours that started a minute ago. `problems` is a count, or a list of real problems.
 * Any other option is a column.
 */
export async function storeContest(server, owner, { problems = 2, ...columns } = {}) {
  const judge = judgeOf(server)
  const starts_at = columns.starts_at ?? server.clock.now() - MINUTE
  const times = { starts_at, ends_at: starts_at + 300 * MINUTE }
  const row = newContestRow(judge, { title: 'Cup', owner_id: owner?.id ?? null, is_published: 1, ...times, ...columns })
  const placed = (Array.isArray(problems) ? problems : Array.from({ length: problems })).map((problem, position) => ({
    ...{ id: judge.newId(), contest_id: row.id, problem_id: problem?.id ?? null, external_id: null, position },
    ...{ label: String.fromCharCode(65 + position), title: problem?.title ?? `Puzzle ${position + 1}` },
    ...{ color: null, weight: row.rules === 'ioi' ? 100 : 1 },
  }))
  await judge.db.transaction(async (tx) => {
    await tx.insertInto('contests').values(row).execute()
    if (placed.length > 0) await tx.insertInto('contest_problems').values(placed).execute()
  })
  return { ...row, problems: placed }
}

export function storeStaff(server, contest, person, role) {
  const row = { contest_id: contest.id, user_id: person.id, role }
  return judgeOf(server).db.transaction((tx) => tx.insertInto('contest_staff').values(row).execute())
}

export async function storeEntrant(server, contest, name, { members = [], ...columns } = {}) {
  const judge = judgeOf(server)
  const row = newEntrantRow(judge, { contest_id: contest.id, name, ...columns })
  await judge.db.transaction(async (tx) => {
    await holdContest(tx, contest.id)
    await tx.insertInto('contest_entrants').values(row).execute()
    for (const { id } of members) {
      await tx
        .insertInto('contest_members')
        .values({ contest_id: contest.id, user_id: id, entrant_id: row.id })
        .execute()
    }
    await entrantsChanged(judge, tx, contest.id, [row.id])
  })
  return row
}

/** A run with no source, sent at this minute of the contest. Without a verdict it stays pending. */
export async function storeRun(server, contest, entrant, label, minute, verdict, result) {
  const judge = judgeOf(server)
  const row = {
    ...{ id: judge.newId(), contest_id: contest.id, entrant_id: entrant.id, submission_id: null, external_id: null },
    contest_problem_id: contest.problems.find((problem) => problem.label === label).id,
    ...{ language: 'cpp', submitted_at: contest.starts_at + Math.round(minute * MINUTE) },
    ...{ verdict: null, share: null, subtask_shares: null, judged_at: null, is_overridden: 0, is_ignored: 0 },
  }
  await judge.db.transaction(async (tx) => {
    const held = await holdContest(tx, contest.id)
    await tx.insertInto('contest_runs').values(row).execute()
    await runChanged(judge, tx, held, row, 'sent')
  })
  if (verdict) await judgeRun(server, row, verdict, result)
  return row
}

export function judgeRun(server, run, verdict, { share = verdict === 'AC' ? 1 : 0, subtasks } = {}) {
  const judge = judgeOf(server)
  const result = { verdict, share, subtask_shares: subtasks ? JSON.stringify(subtasks) : null, is_overridden: 0 }
  return judge.db.transaction(async (tx) =>
    setRunResult(judge, tx, await holdContest(tx, run.contest_id), run.id, result),
  )
}

/**
 * A submission to a real problem, with its run and no job, which needs no compiler. With a verdict it is judged;
 * `finishWith` does that later. Any other option changes the grading, such as `score` and `groups`.
 */
export async function storeContestSubmission(server, contest, entrant, author, label, minute, verdict, options = {}) {
  const { source = RIGHT, language = 'javascript', ...grading } = options
  const judge = judgeOf(server)
  const placed = contest.problems.find((problem) => problem.label === label)
  const [id, judgingId] = [judge.newId(), judge.newId()]
  const created_at = contest.starts_at + Math.round(minute * MINUTE)
  const submission = {
    ...{ id, problem_id: placed.problem_id, author_id: author.id, language, judging_id: judgingId, created_at },
    ...{ verdict: null, score: null, is_shared: 0, contest_id: contest.id, is_withheld: 1 },
  }
  const run = {
    ...{ id, contest_id: contest.id, entrant_id: entrant.id, contest_problem_id: placed.id, submission_id: id },
    ...{ language, submitted_at: created_at, is_overridden: 0, is_ignored: 0 },
  }
  await judge.db.transaction(async (tx) => {
    await insertSubmission(tx, submission, source)
    await insertJudging(tx, { id: judgingId, submission_id: id, number: 1, problem_version: 1, created_at })
    const held = await holdContest(tx, contest.id)
    await tx.insertInto('contest_runs').values(run).execute()
    await runChanged(judge, tx, held, run, 'sent')
  })
  if (verdict) await finishWith(server, { judgingId }, verdict, grading)
  return { ...run, judgingId }
}
