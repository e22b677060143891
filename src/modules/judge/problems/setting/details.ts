import { Refusal } from '../../../../contracts/errors.ts'
import type { Problem, ProblemChange } from '../../../../contracts/judge/problems.ts'
import type { NewProblem, ProblemSetup } from '../../../../contracts/judge/setting.ts'
import type { Sql, Tx } from '../../../../platform/db/database.ts'
import type { User } from '../../../accounts/index.ts'
import { isPlacedInContest, recallFromEndedContests } from '../../contests/setup/problem-store.ts'
import type { JudgeContext } from '../../context.ts'
import { isPlacedInAssignment, recallFromClosedAssignments } from '../../courses/assignments/problem-store.ts'
import { slugOf } from '../../packages/slug.ts'
import { rerankSolversOf } from '../../ranking/jobs.ts'
import type { JudgeTables } from '../../tables.ts'
import { requireHeld, requireManaged, requireTests } from '../access.ts'
import { loadTags, replaceTags } from '../list-store.ts'
import { type Naming, namingColumns, newProblemRow, slugChoices, toVersionRow } from '../new-rows.ts'
import { describeProblem } from '../problems.ts'
import { chargeQuota } from '../quota.ts'
import {
  deleteProblemRow,
  findProblem,
  hasSubmissions,
  insertProblemIfFree,
  insertVersion,
  updateProblem,
} from '../store.ts'
import { outlineTask } from '../stored-task.ts'
import type { ProblemRow } from '../tables.ts'
import { beginEdit, commitEdit, type Edit, refuse } from './edit.ts'
import { BLANK_TASK } from './grading-rules.ts'
import { describeSetup } from './setup.ts'

/** It starts hidden, with no tests. */
export async function createProblem(
  judge: JudgeContext,
  owner: User,
  { title, slug }: NewProblem,
): Promise<ProblemSetup> {
  const id = judge.newId()
  const content = { task: BLANK_TASK, outline: await outlineTask(BLANK_TASK, judge.blobs.localPath), sizes: {} }
  const created = await judge.db.transaction(async (tx) => {
    for (const choice of slug ? [slug] : slugChoices(slugOf(title, title), id)) {
      const row = newProblemRow(judge, { id, slug: choice, title, titles: {}, tags: [] }, { owner_id: owner.id })
      if (!(await insertProblemIfFree(tx, row))) continue
      await insertVersion(tx, toVersionRow(judge, row, content, { change: 'created', author_id: owner.id }))
      await judge.audit.record(tx, owner, 'judge.problem-create', title)
      return row
    }
    throw new Refusal('slug_taken')
  })
  return describeSetup(judge, created)
}

export async function namingOf(db: Sql<JudgeTables>, { id, slug, title, titles }: ProblemRow): Promise<Naming> {
  return { slug, title, titles: JSON.parse(titles), tags: (await loadTags(db, [id])).get(id) ?? [] }
}

/** Who sees a problem overwrites nobody's work, so that alone takes no revision. */
export async function changeProblem(
  judge: JudgeContext,
  user: User,
  idOrSlug: string,
  change: ProblemChange,
): Promise<Problem> {
  const { revision, visibility, are_solutions_open, ...details } = change
  let row: ProblemRow
  if (Object.keys(details).length === 0) {
    const { id } = await requireManaged(judge, user, idOrSlug)
    row = await judge.db.transaction(async (tx) => {
      const held = await requireHeld(tx, id)
      return updateProblem(tx, id, await changeAccess(judge, tx, user, held, change))
    })
  } else {
    if (revision === undefined) refuse('revision', 'required', 'Send the revision that you read')
    row = await changeDetails(await beginEdit(judge, user, idOrSlug, revision), change)
  }
  judge.log.info({ user_id: user.id, problem_id: row.id, visibility, are_solutions_open }, 'problem changed')
  return describeProblem(judge, user, row)
}

async function changeAccess(
  { jobs, clock, audit }: JudgeContext,
  tx: Tx<JudgeTables>,
  user: User,
  held: ProblemRow,
  change: ProblemChange,
): Promise<Partial<ProblemRow>> {
  const { visibility = held.visibility, are_solutions_open = held.are_solutions_open } = change
  if (visibility === 'public') requireTests(held)
  if (visibility !== held.visibility) await rerankSolversOf(jobs, tx, held.id)
  if (held.visibility === 'public' && visibility === 'hidden') {
    await recallFromEndedContests(tx, held, clock.now())
    await recallFromClosedAssignments(tx, held.id, clock.now())
  }
  if (visibility !== held.visibility) {
    await audit.record(tx, user, visibility === 'public' ? 'judge.problem-publish' : 'judge.problem-hide', held.title)
  }
  if (Boolean(are_solutions_open) !== Boolean(held.are_solutions_open)) {
    await audit.record(tx, user, `judge.problem-${are_solutions_open ? 'open' : 'close'}-solutions`, held.title)
  }
  return { visibility, are_solutions_open: are_solutions_open ? 1 : 0 }
}

async function changeDetails(edit: Edit, change: ProblemChange): Promise<ProblemRow> {
  const { judge, problem } = edit
  const before = await namingOf(judge.db.primary, problem)
  const { title = before.title, slug = before.slug, tags = before.tags, difficulty = problem.difficulty } = change
  // A statement's title that only repeated the problem's follows it.
  const titles = Object.fromEntries(
    Object.entries(before.titles).map(([language, own]) => [language, own === before.title ? title : own]),
  )
  const credit = change.credit ? JSON.stringify(change.credit) : problem.credit
  try {
    return await commitEdit(edit, async (tx, held) => {
      await replaceTags(tx, held.id, tags)
      return {
        ...namingColumns({ slug, title, titles, tags }),
        ...(await changeAccess(judge, tx, edit.user, held, change)),
        difficulty,
        credit,
      }
    })
  } catch (error) {
    // The constraint decides, and each database words that in its own way.
    const holder = error instanceof Refusal ? undefined : await findProblem(judge.db.primary, 'slug', slug)
    throw holder && holder.id !== problem.id ? new Refusal('slug_taken') : error
  }
}

export async function deleteProblem(judge: JudgeContext, user: User, idOrSlug: string): Promise<void> {
  const { id } = await requireManaged(judge, user, idOrSlug)
  try {
    await judge.db.transaction(async (tx) => {
      const held = await requireHeld(tx, id)
      if (await hasSubmissions(tx, id)) throw new Refusal('problem_has_submissions')
      if (await isPlacedInContest(tx, id)) throw new Refusal('problem_in_contest')
      if (await isPlacedInAssignment(tx, id)) throw new Refusal('problem_in_assignment')
      await deleteProblemRow(tx, id)
      await chargeQuota(tx, held.owner_id, -held.size_bytes)
      await judge.audit.record(tx, user, 'judge.problem-delete', held.title)
    })
  } catch (error) {
    // On PostgreSQL a submission may commit after the check, and its foreign key then stops the deletion.
    throw (await hasSubmissions(judge.db.primary, id)) ? new Refusal('problem_has_submissions') : error
  }
  judge.log.info({ user_id: user.id, problem_id: id }, 'problem deleted')
}
