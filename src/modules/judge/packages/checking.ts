import type { Checker, Task } from '../grading/task.ts'

/** For a problem that does not say how output is compared. */
export const TOKENS: Checker = {
  kind: 'tokens',
  caseSensitive: true,
  spaceSensitive: false,
  absoluteTolerance: null,
  relativeTolerance: null,
}

export function checkersOf({ groups }: Pick<Task, 'groups'>): Checker[] {
  return groups.flatMap(({ checker, tests }) =>
    tests.length > 0 ? tests.map((test) => test.checker ?? checker) : checker,
  )
}

/** Why output could not be checked, in the terms of the editor's form. */
export function checkingFaultOf(
  task: Omit<Task, 'limits'>,
): [field: string, code: string, message: string] | undefined {
  const { checkerProgram, interactor, namedFiles } = task
  const kinds = new Set(checkersOf(task).map(({ kind }) => kind))
  if (kinds.has('program') && !checkerProgram) return ['checker', 'program_needed', 'This comparison needs a checker']
  if (kinds.has('interactor') && !interactor)
    return ['interactor', 'program_needed', 'This comparison needs an interactor']
  if (interactor?.protocol === 'icpc' && [...kinds].some((kind) => kind !== 'interactor')) {
    return ['comparison', 'not_with_interactor', 'An ICPC interactor always decides alone']
  }
  if (interactor && namedFiles)
    return ['input_file', 'not_with_interactor', 'An interactive problem has no named files']
  if (namedFiles && namedFiles.input === namedFiles.output) {
    return ['output_file', 'name_taken', `The input and the output are both ${namedFiles.input}`]
  }
  return undefined
}
