import type { Checker, Task } from '../grading/index.ts'
import { worthOfTests } from '../grading/scoring.ts'
import { MAX_SHOWN_SAMPLES } from '../problems/stored-task.ts'

/** A run needs a checker. What this one says of one's own input is not shown. */
const ANY_CHECKER: Checker = { kind: 'exact', ignoreTrailingSpace: false, presentationError: false }

/**
 * Those that the page shows. ICPC's samples of an interactive problem are the interactor's input, which is not shown:
 * they are run all the same, and tell as little as a secret test.
 */
export function sampleNames({ groups, interactor }: Task): string[] {
  return groups
    .flatMap(({ isSample, tests }) =>
      tests.filter(({ name }) => isSample || (interactor && name.startsWith('sample/'))),
    )
    .slice(0, MAX_SHOWN_SAMPLES)
    .map(({ name }) => name)
}

/** The task cut down to its samples, each of which runs whatever became of the others. */
export function samplesTask(task: Task): Task {
  const names = sampleNames(task)
  const groups = task.groups
    .map((group) => ({ ...group, tests: group.tests.filter(({ name }) => names.includes(name)) }))
    .filter(({ tests }) => tests.length > 0)
  if (!task.scoring) return { ...task, groups, onFailure: 'continue' }
  // A checker's points pass or fail by what the test is worth.
  const worth = worthOfTests(task.scoring)
  const members = names.map((test) => ({ test, acceptScore: worth.get(test) ?? 0 }))
  const scoring = { name: 'samples', members, aggregate: 'sum', onFailure: 'continue', maxScore: null } as const
  return { ...task, groups, scoring }
}

/** Only how a program is run. The setter's checker and interactor are never given a solver's input. */
export function bareTask({ limits, namedFiles }: Task): Task {
  return { limits, groups: [], ...(namedFiles && { namedFiles }) }
}

/** It counts as a sample, so that the program's output is kept. */
export function withOwnInput(task: Task, path: string): Task {
  const tests = [{ name: 'input', input: path, answer: path }]
  return { ...task, groups: [{ name: 'input', isSample: true, checker: ANY_CHECKER, tests }] }
}
