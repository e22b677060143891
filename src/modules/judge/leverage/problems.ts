import type { Tx } from '../../../platform/db/database.ts'
import type { PackagedProblem } from '../packages/index.ts'
import { createScratch, type Scratch } from '../packages/scratch.ts'
import { slugOf } from '../packages/slug.ts'
import { finishStatements, guessLanguage, titleOf } from '../packages/statement-drafts.ts'
import { tagsOf } from '../packages/tags.ts'
import { addContent } from '../problems/import-package.ts'
import { newProblemRow, slugChoices } from '../problems/new-rows.ts'
import { type StagedProblem, stageProblem } from '../problems/stage-problem.ts'
import { addUsedBytes, findProblem, insertProblemIfFree } from '../problems/store.ts'
import type { ProblemRow } from '../problems/tables.ts'
import type { JudgeTables } from '../tables.ts'
import { carry, idOf, type Move, timeOf, walk, within } from './move.ts'
import type { Row } from './schema.ts'
import { faultOf, nameOf, readTask } from './tasks.ts'
import type { People } from './users.ts'

export interface CarriedProblem {
  id: string
  title: string
  testCount: number
  ownerId: string | null
  isPublic: boolean
  /** A contest or a course gave points for each of its tests. */
  isScored: boolean
}

/** By Leverage's id. One that was deleted here since is missing. */
export type Problems = Map<number, CarriedProblem>

const READ_AT_ONCE = 500

async function findScored({ source }: Move): Promise<Set<number>> {
  const scored = new Set<number>()
  const byPoints = (rows: { id: number; scoreByPoint: boolean }[]): number[] =>
    rows.flatMap(({ id, scoreByPoint }) => (scoreByPoint ? id : []))
  for await (const rows of source.slices('contest', READ_AT_ONCE)) {
    for (const { problemId } of await source.where('contest_problem', 'contestId', byPoints(rows)))
      scored.add(problemId)
  }
  for await (const rows of source.slices('course', READ_AT_ONCE)) {
    for (const { problemId } of await source.where('course_problem', 'courseId', byPoints(rows))) scored.add(problemId)
  }
  return scored
}

/** Our tags have no tree, so a problem also gets those above its own. */
async function startTagging({ source, tally }: Move): Promise<(id: number, isNew: boolean) => Promise<string[]>> {
  const tags = new Map<number | null, Row<'tag'>>()
  for await (const rows of source.slices('tag', READ_AT_ONCE)) for (const row of rows) tags.set(row.id, row)
  const used = new Set<Row<'tag'>>()
  return async (problemId, isNew) => {
    const links = await source.where('problem_tags_tag', 'problemId', [problemId])
    const own = new Set(links.flatMap(({ tagId }) => tags.get(tagId) ?? []).sort((a, b) => a.id - b.id))
    tally.carry('problem_tags_tag', isNew, own.size)
    for (const tag of own) {
      const parent = tags.get(tag.parentId)
      if (parent) own.add(parent)
      if (!used.has(tag)) tally.carry('tag', isNew)
      used.add(tag)
    }
    return [...own].map(({ name }) => name)
  }
}

async function readStatement(
  { content, title }: Row<'problem'>,
  scratch: Scratch,
  notes: string[],
): Promise<Pick<PackagedProblem, 'statements' | 'assets'>> {
  const draft = { language: guessLanguage(content), title: titleOf(title), path: 'Its statement', images: new Map() }
  try {
    return await finishStatements(
      content.trim() ? [{ ...draft, format: 'markdown', source: content }] : [],
      scratch,
      notes,
    )
  } catch (error) {
    notes.push(faultOf(error))
    return { statements: [], assets: [] }
  }
}

async function storeProblem(
  { judge }: Move,
  tx: Tx<JudgeTables>,
  staged: StagedProblem,
  columns: Pick<ProblemRow, 'id' | 'owner_id' | 'visibility' | 'created_at'>,
): Promise<void> {
  const size_bytes = Object.values(staged.sizes).reduce((sum, size) => sum + size, 0)
  const { difficulty, credit, outline } = staged
  const content = { credit: JSON.stringify(credit), difficulty, test_count: outline.testCount, size_bytes }
  for (const slug of slugChoices(staged.slug, columns.id)) {
    const row = newProblemRow(judge, { ...staged, id: columns.id, slug }, { ...content, ...columns })
    if (!(await insertProblemIfFree(tx, row))) continue
    await addContent(judge, tx, row, staged)
    // Counted, but never refused: its owner had it before there was a quota.
    if (row.owner_id) await addUsedBytes(tx, row.owner_id, size_bytes)
    return
  }
  throw new Error(`No slug is free for ${staged.slug}`)
}

export async function carryProblems(move: Move, people: People): Promise<Problems> {
  const { judge, tally } = move
  const [scored, tagsFor] = [await findScored(move), await startTagging(move)]
  const problems: Problems = new Map()

  async function carryOne(row: Row<'problem'>, isNew: boolean, scratch: Scratch): Promise<void> {
    const notes: string[] = []
    const isScored = scored.has(row.id)
    const { task, isSound } = await readTask(move, row, { isScored, scratch, notes })
    const title = titleOf(row.title) ?? nameOf(row)
    const problem: PackagedProblem = {
      ...{ slug: slugOf(nameOf(row), title), title, task, solutions: [], notes },
      ...(await readStatement(row, scratch, notes)),
      credit: { author: null, source: row.source || null, license: null },
      tags: tagsOf(await tagsFor(row.id, isNew), notes),
      ...(row.difficulty > 0 && { difficulty: within(2 * row.difficulty, 1, 10) }),
    }
    const created_at = timeOf(move, row.createdAt) ?? 0
    const id = idOf('problem', row.id, created_at)
    const visibility = isSound && !row.closed && !row.restricted ? 'public' : 'hidden'
    const owner_id = people.get(row.createrId ?? -1)?.id ?? null
    if (isNew && !move.isDryRun) {
      const staged = await stageProblem(judge.blobs, problem, judge.stopping)
      await carry(move, 'problem', [row.id], (tx) =>
        storeProblem(move, tx, staged, { id, owner_id, visibility, created_at }),
      )
    }
    const stored = await findProblem(judge.db.primary, 'id', id)
    if (stored && stored.slug !== problem.slug) notes.push(`It is at /app/problems/${stored.slug}.`)
    const access = { ownerId: owner_id, isPublic: (stored?.visibility ?? visibility) === 'public' }
    if (!stored && !isNew) notes.push('It was deleted here.')
    else problems.set(row.id, { id, title, isScored, ...access, testCount: task.groups[0]?.tests.length ?? 0 })
    for (const note of notes) tally.remark('problem_changed', `${nameOf(row)}: ${note}`)
    tally.carry('problem', isNew)
  }

  for await (const slice of walk(move, 'problem', 1)) {
    for (const { row, isNew } of slice) {
      const scratch = await createScratch()
      await carryOne(row, isNew, scratch).finally(scratch.remove)
    }
  }
  return problems
}
