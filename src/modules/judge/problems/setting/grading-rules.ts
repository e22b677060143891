import { isDeepStrictEqual } from 'node:util'
import type { Comparison, ProblemSetup } from '../../../../contracts/judge/setting.ts'
import type { Checker, JuryProgram, Task } from '../../grading/index.ts'
import { checkersOf, TOKENS } from '../../packages/checking.ts'

/** The empty group holds the comparison until there is a test. */
export const BLANK_TASK: Task = {
  limits: { timeLimitMs: 2000, memoryLimitKb: 1024 * 1024, outputLimitKb: 32 * 1024 },
  groups: [{ name: 'secret', isSample: false, checker: TOKENS, tests: [] }],
}

/** The one that the editor shows, and that a new test gets. */
export function usualChecker({ groups }: Task): Checker {
  const group = groups.find(({ isSample }) => !isSample) ?? groups[0]
  return group?.tests[0]?.checker ?? group?.checker ?? TOKENS
}

export function isComparisonMixed(task: Task): boolean {
  const usual = usualChecker(task)
  return [...new Set(checkersOf(task))].some((checker) => !isDeepStrictEqual(checker, usual))
}

/** A key ends in its content's hash. */
export function digestOf(...keys: string[]): string {
  return keys.map((key) => key.slice(-16)).join('')
}

export function describeGrading(task: Task): ProblemSetup['grading'] {
  const describe = (program: JuryProgram | undefined): ProblemSetup['grading']['checker'] =>
    program
      ? {
          protocol: program.protocol,
          main: program.main,
          files: program.files.map(({ name, file }) => ({ name, digest: digestOf(file) })),
        }
      : null
  return {
    time_limit_ms: task.limits.timeLimitMs,
    memory_limit_kb: task.limits.memoryLimitKb,
    output_limit_kb: task.limits.outputLimitKb,
    comparison: toComparison(usualChecker(task)),
    checker: describe(task.checkerProgram),
    interactor: describe(task.interactor),
    input_file: task.namedFiles?.input ?? null,
    output_file: task.namedFiles?.output ?? null,
    on_failure: task.onFailure ?? 'stop',
  }
}

function toComparison(checker: Checker): Comparison {
  if ('args' in checker) return checker
  const presentation_error = checker.presentationError ?? false
  if (checker.kind === 'exact')
    return { kind: 'exact', ignore_trailing_space: checker.ignoreTrailingSpace, presentation_error }
  return {
    kind: 'tokens',
    case_sensitive: checker.caseSensitive,
    space_sensitive: checker.spaceSensitive,
    absolute_tolerance: checker.absoluteTolerance,
    relative_tolerance: checker.relativeTolerance,
    presentation_error,
  }
}

function toChecker(comparison: Comparison): Checker {
  if ('args' in comparison) return comparison
  const presentationError = comparison.presentation_error
  if (comparison.kind === 'exact')
    return { kind: 'exact', ignoreTrailingSpace: comparison.ignore_trailing_space, presentationError }
  return {
    kind: 'tokens',
    caseSensitive: comparison.case_sensitive,
    spaceSensitive: comparison.space_sensitive,
    absoluteTolerance: comparison.absolute_tolerance,
    relativeTolerance: comparison.relative_tolerance,
    ...(presentationError && comparison.space_sensitive && { presentationError }),
  }
}

/** Sending back what the editor showed changes nothing, so tests that are compared in their own way keep it. */
export function withComparison(task: Task, comparison: Comparison | undefined): Task['groups'] {
  if (!comparison || isDeepStrictEqual(comparison, toComparison(usualChecker(task)))) return task.groups
  const checker = toChecker(comparison)
  return task.groups.map((group) => ({
    ...group,
    checker,
    tests: group.tests.map(({ checker: _own, ...test }) => test),
  }))
}
