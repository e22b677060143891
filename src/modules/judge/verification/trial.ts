import { readFile } from 'node:fs/promises'
import { extname } from 'node:path'
import type { Grader, Grading, Progress, Task } from '../grading/index.ts'
import type { PackagedSolution } from '../packages/index.ts'

export interface Control {
  grader: Grader
  signal?: AbortSignal
  onProgress?(progress: SolutionProgress): void
}

export interface SolutionProgress {
  path: string
  solutionsDone: number
  solutionsTotal: number
  step: Progress
}

export type Place = Pick<SolutionProgress, 'solutionsDone' | 'solutionsTotal'>

/** Undefined if it can be. */
export async function whyNotJudged(grader: Grader, solution: PackagedSolution): Promise<string | undefined> {
  const id = languageOf(grader, solution)
  if (!id) return `The judge has no language for ${extname(solution.path)} files.`
  const { name, available, reason } = await grader.examine(id)
  return available ? undefined : `${name} cannot be judged here. ${reason}`
}

export async function gradeSolution(
  { grader, signal, onProgress }: Control,
  task: Task,
  solution: PackagedSolution,
  place: Place,
): Promise<Grading> {
  return grader.grade({
    task,
    languageId: languageOf(grader, solution) ?? '',
    source: await readFile(solution.file),
    signal,
    onProgress: (step) => onProgress?.({ path: solution.path, ...place, step }),
  })
}

/** The task with some of its tests and no scores, so that no group's rule can leave one of them out. */
export function withTests({ scoring: _scoring, ...task }: Task, keeps: (name: string) => boolean): Task {
  const groups = task.groups.map((group) => ({ ...group, tests: group.tests.filter(({ name }) => keeps(name)) }))
  return { ...task, groups: groups.filter(({ tests }) => tests.length > 0), onFailure: 'continue' }
}

export function testNames(task: Task): string[] {
  return task.groups.flatMap(({ tests }) => tests.map(({ name }) => name))
}

function languageOf(grader: Grader, { language, path }: PackagedSolution): string | undefined {
  return language ?? grader.languageOfFile(path)
}
