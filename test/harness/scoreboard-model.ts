/* A scoreboard from the tables, written plainly. It shares no code with the product. */

function icpcCell(_contest, problem, runs) {
  const accepted = runs.findIndex((run) => run.verdict === 'AC')
  const counted = accepted < 0 ? runs : runs.slice(0, accepted + 1)
  return { counted, solve: runs[accepted], score: accepted < 0 ? 0 : problem.weight }
}

function ioiCell(contest, problem, runs) {
  function pointsOf(some) {
    const judged = some.filter((run) => run.verdict)
    const subtasks =
      contest.ioi_scoring === 'best_subtask' ? judged.map((run) => JSON.parse(run.subtask_shares) ?? {}) : []
    const names = [...new Set(subtasks.flatMap(Object.keys))]
    const combined = sum(names.map((name) => Math.max(...subtasks.map((shares) => shares[name] ?? 0))))
    return problem.weight * Math.max(combined, ...judged.map((run) => run.share))
  }
  const full = runs.findIndex((_, index) => pointsOf(runs.slice(0, index + 1)) === problem.weight)
  const counted = full < 0 ? runs : runs.slice(0, full + 1)
  return { counted, solve: counted.find((run) => run.verdict === 'AC') ?? runs[full], score: pointsOf(runs) }
}

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0)
const byText = (a, b) => (a < b ? -1 : Number(a > b))

export async function readTables(db, id) {
  const of = (table) => db.selectFrom(table).selectAll().where('contest_id', '=', id).execute()
  return {
    contest: await db.selectFrom('contests').selectAll().where('id', '=', id).executeTakeFirst(),
    problems: (await of('contest_problems')).sort((a, b) => a.position - b.position),
    entrants: await of('contest_entrants'),
    runs: (await of('contest_runs')).sort((a, b) => a.submitted_at - b.submitted_at || byText(a.id, b.id)),
    groupings: await db.selectFrom('contest_group_entrants').selectAll().orderBy('group_id').execute(),
  }
}

/** It takes names of plain small letters, and shares that are exact in binary. */
export function recompute({ contest, problems, entrants, runs: allRuns, groupings }, { view, group_id }) {
  const isIcpc = contest.rules === 'icpc'
  const frozenFrom = (view === 'public' && !contest.thawed_at && contest.freezes_at) || Infinity
  const shown = entrants.filter((entrant) => !entrant.is_hidden && !entrant.disqualified_at)
  const runs = allRuns
    .filter((run) => !run.is_ignored && run.submitted_at >= contest.starts_at && run.submitted_at < contest.ends_at)
    .map((run) => (run.verdict === 'JE' || run.submitted_at >= frozenFrom ? { ...run, verdict: null } : run))

  function firstSolverOf(problem) {
    const official = shown.filter((entrant) => entrant.is_official).map(({ id }) => id)
    const tries = runs.filter((run) => run.contest_problem_id === problem.id && official.includes(run.entrant_id))
    const solver = tries.find((run) => run.verdict === 'AC')?.entrant_id
    const decisive = tries.find((run) => run.verdict === 'AC' || (!run.verdict && run.entrant_id !== solver))
    return decisive?.verdict ? solver : undefined
  }

  function cellOf(entrant, problem) {
    const own = runs.filter((run) => run.entrant_id === entrant.id && run.contest_problem_id === problem.id)
    const { counted, solve, score } = (isIcpc ? icpcCell : ioiCell)(contest, problem, own)
    const free = JSON.parse(contest.free_verdicts)
    return {
      problem_id: problem.id,
      tries: counted.filter((run) => run === solve || (run.verdict && !free.includes(run.verdict))).length,
      pending: counted.filter((run) => !run.verdict).length,
      solved_minute: solve ? Math.floor((solve.submitted_at - contest.starts_at) / 60_000) : null,
      score,
      is_first: firstSolverOf(problem) === entrant.id,
    }
  }

  function rowOf(entrant) {
    const cells = problems.map((problem) => cellOf(entrant, problem)).filter((cell) => cell.tries || cell.pending)
    const solves = cells.filter((cell) => cell.solved_minute !== null)
    return {
      ...{ id: entrant.id, name: entrant.name, organisation: null, is_official: entrant.is_official === 1, cells },
      group_ids: groupings.filter(({ entrant_id }) => entrant_id === entrant.id).map((each) => each.group_id),
      solved: solves.length,
      score: sum(cells.map((cell) => cell.score)),
      penalty: isIcpc ? sum(solves.map((cell) => cell.solved_minute + (cell.tries - 1) * contest.penalty_minutes)) : 0,
      last_solved_minute: solves.length > 0 ? Math.max(...solves.map((cell) => cell.solved_minute)) : null,
    }
  }

  const compare = (a, b) =>
    b.score - a.score || (isIcpc ? a.penalty - b.penalty || a.last_solved_minute - b.last_solved_minute : 0)
  const rows = shown.map(rowOf).filter((row) => !group_id || row.group_ids.includes(group_id))
  const rankOf = (row) => 1 + rows.filter((other) => other.is_official && compare(other, row) < 0).length
  return rows
    .map((row) => ({ ...row, rank: row.is_official ? rankOf(row) : null }))
    .sort((a, b) => compare(a, b) || byText(a.name, b.name) || byText(a.id, b.id))
}
