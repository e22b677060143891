import { type Page, toTime } from '../../../contracts/common.ts'
import type { Problem, ProblemName, ProblemQuery, ProblemSummary, TagCount } from '../../../contracts/judge/problems.ts'
import { idCursor, toPage } from '../../../platform/paging.ts'
import { toPerson, type User } from '../../accounts/index.ts'
import type { JudgeContext } from '../context.ts'
import { selectOwnVerdicts } from '../submissions/store.ts'
import { canManage, canReadSolutions, managedBy, requireProblem } from './access.ts'
import { countTags, loadTags, selectProblems } from './list-store.ts'
import { describeStatements, listAttachments } from './statements.ts'
import { loadOutline } from './store.ts'
import type { ProblemRow } from './tables.ts'

type OwnStatuses = Map<string, ProblemSummary['my_status']>

export function toProblemName({ id, slug, title, titles }: ProblemRow): ProblemName {
  return { id, slug, title, titles: JSON.parse(titles) }
}

function toSummary(row: ProblemRow, statuses: OwnStatuses, tags: Map<string, string[]>): ProblemSummary {
  return {
    ...toProblemName(row),
    visibility: row.visibility,
    tags: tags.get(row.id) ?? [],
    difficulty: row.difficulty,
    submission_count: row.submission_count,
    accepted_count: row.accepted_count,
    my_status: statuses.get(row.id) ?? null,
    created_at: toTime(row.created_at),
  }
}

async function loadOwnStatuses(
  { db }: JudgeContext,
  viewer: User | undefined,
  rows: ProblemRow[],
): Promise<OwnStatuses> {
  const statuses: OwnStatuses = new Map()
  if (!viewer) return statuses
  const ids = rows.map((row) => row.id)
  for (const { problem_id, verdict } of await selectOwnVerdicts(db.primary, viewer.id, ids)) {
    if (verdict === 'JE') continue
    if (statuses.get(problem_id) !== 'solved') statuses.set(problem_id, verdict === 'AC' ? 'solved' : 'attempted')
  }
  return statuses
}

export async function listProblems(
  judge: JudgeContext,
  viewer: User | undefined,
  { cursor, limit, ...wanted }: ProblemQuery,
): Promise<Page<ProblemSummary>> {
  const filter = {
    ...wanted,
    hidden: managedBy(viewer),
    viewerId: viewer?.id,
    after: idCursor(cursor),
    limit: limit + 1,
  }
  const rows = await selectProblems(judge.db.primary, filter)
  const statuses = await loadOwnStatuses(judge, viewer, rows)
  const tags = await loadTags(
    judge.db.primary,
    rows.map((row) => row.id),
  )
  return toPage(
    rows,
    limit,
    (row) => row.id,
    (row) => toSummary(row, statuses, tags),
  )
}

export async function listTags(judge: JudgeContext, viewer: User | undefined): Promise<Page<TagCount>> {
  return { items: await countTags(judge.db.primary, managedBy(viewer)), next_cursor: null }
}

export async function showProblem(judge: JudgeContext, viewer: User | undefined, idOrSlug: string): Promise<Problem> {
  const row = await requireProblem(judge, viewer, idOrSlug)
  const problem = await describeProblem(judge, viewer, row)
  return { ...problem, are_solutions_open: problem.are_solutions_open && (await canReadSolutions(judge, viewer, row)) }
}

export async function describeProblem(
  judge: JudgeContext,
  viewer: User | undefined,
  row: ProblemRow,
): Promise<Problem> {
  const [{ limits, testCount, samples, ...outline }, statements, attachments, statuses, tags, owner] =
    await Promise.all([
      loadOutline(judge.db.primary, row.id, row.version),
      describeStatements(judge, row),
      listAttachments(judge, row.id),
      loadOwnStatuses(judge, viewer, [row]),
      loadTags(judge.db.primary, [row.id]),
      row.owner_id === null ? undefined : judge.directory.findById(row.owner_id),
    ])
  return {
    ...toSummary(row, statuses, tags),
    version: row.version,
    revision: row.revision,
    time_limit_ms: Math.round(limits.timeLimitMs),
    memory_limit_kb: Math.round(limits.memoryLimitKb),
    output_limit_kb: Math.round(limits.outputLimitKb),
    test_count: testCount,
    is_interactive: outline.isInteractive,
    is_scored: outline.isScored,
    max_score: outline.maxScore,
    input_file: outline.namedFiles.input,
    output_file: outline.namedFiles.output,
    statements,
    attachments,
    samples: samples.map((sample) => sample.shown),
    credit: JSON.parse(row.credit),
    owner: owner ? toPerson(owner) : null,
    are_solutions_open: row.are_solutions_open === 1,
    can_manage: canManage(viewer, row),
  }
}

/** For a contest or an assignment. Tags and a difficulty hint at a solution, and a slug or a credit helps to find one. */
export function withoutHints(problem: Problem, keepsCredit: boolean): Problem {
  return {
    ...problem,
    ...{ tags: [], difficulty: null, submission_count: 0, accepted_count: 0 },
    ...{ slug: problem.id, owner: null, are_solutions_open: false, can_manage: false },
    credit: keepsCredit ? problem.credit : { author: null, source: null, license: null },
  }
}
