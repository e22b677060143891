import { posix } from 'node:path'
import { Refusal } from '../../../../contracts/errors.ts'
import type { ProblemSetup, SolutionChange } from '../../../../contracts/judge/setting.ts'
import { toStoredSolution } from '../files.ts'
import { selectFiles } from '../store.ts'
import { type Edit, refuse, requireAtMost } from './edit.ts'
import { requireLanguageOf, storeText } from './sources.ts'
import { replaceFiles } from './statements.ts'

const MAX_SOLUTIONS = 1000

/** Adds one, or replaces the one with this id. A package's finer rules stay as long as the expected verdict does. */
export async function putSolution(
  edit: Edit,
  id: string | undefined,
  { path, source, expected }: SolutionChange,
): Promise<ProblemSetup> {
  const { judge, problem } = edit
  const solutions = await selectFiles(judge.db.primary, problem.id, 'solution')
  const old = solutions.find((solution) => solution.id === id)
  if (id && !old) throw new Refusal('not_found', 'The problem has no such solution')
  if (!old) requireAtMost('path', solutions.length + 1, MAX_SOLUTIONS, 'solutions')
  const isSameClaim = old?.expected === expected
  // In a package the folder states the verdict, so it does not outlast a change of the verdict.
  const name = isSameClaim && path === old.name ? path : posix.basename(path)
  const isRival = (other: (typeof solutions)[number]): boolean =>
    other.name === name || (other.expected === expected && posix.basename(other.name) === name)
  if (name !== old?.name && solutions.some((other) => other !== old && isRival(other)))
    refuse('path', 'name_taken', name)

  const before = old && toStoredSolution(old)
  const isSameLanguage = posix.extname(name) === (old && posix.extname(old.name))
  if (!isSameLanguage) await requireLanguageOf(judge, 'path', name)
  const terms = {
    rules: isSameClaim ? before?.rules : undefined,
    language: isSameLanguage ? before?.language : undefined,
  }
  const { key, sizeBytes } = await storeText(judge, source)
  const file = { id: id ?? judge.newId(), problem_id: problem.id, kind: 'solution' as const, name, expected }
  return replaceFiles(edit, old ? [old] : [], [
    { ...file, blob_key: key, size_bytes: sizeBytes, terms: JSON.stringify(terms) },
  ])
}
