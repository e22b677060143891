import { isDeepStrictEqual } from 'node:util'
import type { Task, TestCase, TestGroup } from '../../grading/index.ts'
import { usualChecker } from './grading-rules.ts'

/** A test with what it takes from its group, which lets it move. */
export interface ListedTest {
  test: TestCase
  group: Omit<TestGroup, 'tests'>
}

export function listTests({ groups }: Task): ListedTest[] {
  return groups.flatMap(({ tests, ...group }) => tests.map((test) => ({ test, group })))
}

export function groupFor(isSample: boolean, checker: TestGroup['checker']): ListedTest['group'] {
  return { name: isSample ? 'sample' : 'secret', isSample, checker }
}

/** Samples come first, and otherwise the order is kept. */
export function withTestList(task: Task, tests: ListedTest[]): Task {
  const groups: TestGroup[] = []
  let last: ListedTest['group'] | undefined
  for (const { test, group } of tests.toSorted((a, b) => Number(b.group.isSample) - Number(a.group.isSample))) {
    if (!isDeepStrictEqual(group, last)) groups.push({ ...group, tests: [] })
    groups.at(-1)?.tests.push(test)
    last = group
  }
  return { ...task, groups: groups.length > 0 ? groups : [{ ...groupFor(false, usualChecker(task)), tests: [] }] }
}
