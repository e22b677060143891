import { toTime, toTimeOrNull } from '../../../contracts/common.ts'
import { Refusal } from '../../../contracts/errors.ts'
import type { Similarity, Templates } from '../../../contracts/judge/similarity.ts'
import type { JudgeContext } from '../context.ts'
import { checkNextProblem } from './checking.ts'
import {
  findCheck,
  findTemplateLanguages,
  findTemplates,
  insertCheckIfFree,
  insertParts,
  retireEndedCheck,
  selectParts,
  upsertTemplates,
} from './store.ts'
import type { Subject } from './subjects.ts'
import type { CheckRow, PartRow } from './tables.ts'

export async function showSimilarity({ db }: JudgeContext, subject: Subject): Promise<Similarity> {
  const check = await findCheck(db.primary, 'subject_id', subject.id)
  const parts = check ? await selectParts(db.primary, check.id) : []
  const placedIds = subject.problems.map(({ id }) => id)
  const languages = await findTemplateLanguages(db.primary, placedIds)
  return {
    check: check
      ? { ...check, started_at: toTime(check.started_at), finished_at: toTimeOrNull(check.finished_at) }
      : null,
    problems: subject.problems.map((problem) => {
      const part = parts.find(({ placed_id }) => placed_id === problem.id)
      return {
        ...problem,
        template_languages: languages.get(problem.id) ?? [],
        compared_count: part?.compared_count ?? null,
        pair_count: part?.pair_count ?? null,
        is_cut: part?.is_cut === 1,
      }
    }),
  }
}

/** It replaces the last one. */
export async function startCheck(judge: JudgeContext, subject: Subject): Promise<void> {
  const check: CheckRow = {
    ...{ id: judge.newId(), kind: subject.kind, subject_id: subject.id },
    ...{ status: 'running', progress: 0, started_at: judge.clock.now(), finished_at: null },
  }
  const parts = subject.problems.map(
    ({ id }, position): PartRow => ({
      ...{ check_id: check.id, placed_id: id, position },
      ...{ compared_count: null, pair_count: null, is_cut: 0, ignored: '[]' },
    }),
  )
  await judge.db.transaction(async (tx) => {
    await retireEndedCheck(tx, subject.id)
    if (!(await insertCheckIfFree(tx, check))) throw new Refusal('similarity_running')
    await insertParts(tx, parts)
    await judge.jobs.enqueue(tx, checkNextProblem, { checkId: check.id })
    await judge.audit.record(tx, subject.viewer, 'judge.similarity-check', subject.title)
  })
}

function requirePlaced({ problems }: Subject, placedId: string): void {
  if (!problems.some(({ id }) => id === placedId)) throw new Refusal('problem_not_found')
}

export async function showTemplates({ db }: JudgeContext, subject: Subject, placedId: string): Promise<Templates> {
  requirePlaced(subject, placedId)
  return { templates: await findTemplates(db.primary, placedId) }
}

export async function setTemplates(
  judge: JudgeContext,
  subject: Subject,
  placedId: string,
  { templates }: Templates,
): Promise<Templates> {
  requirePlaced(subject, placedId)
  await judge.db.transaction(async (tx) => {
    await upsertTemplates(tx, {
      placed_id: placedId,
      assignment_problem_id: subject.kind === 'assignment' ? placedId : null,
      contest_problem_id: subject.kind === 'contest' ? placedId : null,
      languages: JSON.stringify([...new Set(templates.map(({ language }) => language))]),
      templates: JSON.stringify(templates),
    })
    // A template can hide a match, so it is on the record.
    await judge.audit.record(tx, subject.viewer, 'judge.similarity-templates', subject.title)
  })
  return { templates }
}
