import { posix } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import type { Checker, Task, TestCase } from '../../grading/task.ts'
import { isLitter } from '../tree.ts'

const MAX_DEPTH = 14

export interface PlacedTest extends TestCase {
  flags: string[]
}

/** Whether a package can hold a file at this path, and an importer would see it. */
export function isWritable(path: string): boolean {
  const names = path.split('/')
  return names.length <= MAX_DEPTH && names.every((name) => /^[^\\]{1,250}$/.test(name) && !isLitter(name))
}

/** The names are kept if the format would read them in the same order. Otherwise the tests are numbered. */
export function placeTests({ groups, interactor }: Task): PlacedTest[] {
  const tests = groups.flatMap((group) =>
    group.tests.map((test) => {
      const isSample = interactor ? test.name.startsWith('sample/') : group.isSample
      return { ...test, top: isSample ? 'sample' : 'secret', flags: flagsOf(test.checker ?? group.checker) }
    }),
  )
  const key = (at: number): string => tests[at]?.name.replaceAll('/', '\0') ?? ''
  const follows = (at: number): boolean => key(at - 1) < key(at) && !key(at).startsWith(`${key(at - 1)}\0`)
  const fits = (name: string): boolean => isWritable(name) && !/\.(files|in|ans|yaml)\//.test(name)
  if (tests.every(({ name, top }, at) => name.startsWith(`${top}/`) && fits(name) && follows(at))) return tests
  const width = String(tests.length).length
  return tests.map((test, at) => ({ ...test, name: `${test.top}/${String(at + 1).padStart(width, '0')}` }))
}

/** Whether the folders and the flags alone give these groups back. */
export function areGroupsPlain({ groups, interactor }: Task, placed: PlacedTest[]): boolean {
  const names = groups.flatMap(({ tests }) => tests.map(({ name }) => name))
  return (
    isDeepStrictEqual(
      names,
      placed.map(({ name }) => name),
    ) &&
    new Set(groups.map(({ name }) => name)).size === groups.length &&
    groups.every(
      ({ name, isSample, checker, tests }) =>
        !(interactor && isSample) &&
        ('args' in checker ? checker.args.every((arg) => /^\S+$/.test(arg)) : !('presentationError' in checker)) &&
        tests.every((test) => !test.checker && posix.dirname(test.name) === name),
    )
  )
}

function flagsOf(checker: Checker): string[] {
  if ('args' in checker) return checker.args
  if (checker.kind === 'exact')
    return ['case_sensitive', ...(checker.ignoreTrailingSpace ? [] : ['space_change_sensitive'])]
  const { caseSensitive, spaceSensitive, absoluteTolerance, relativeTolerance } = checker
  return [
    ...(caseSensitive ? ['case_sensitive'] : []),
    ...(spaceSensitive ? ['space_change_sensitive'] : []),
    ...(absoluteTolerance === null ? [] : ['float_absolute_tolerance', String(absoluteTolerance)]),
    ...(relativeTolerance === null ? [] : ['float_relative_tolerance', String(relativeTolerance)]),
  ]
}
