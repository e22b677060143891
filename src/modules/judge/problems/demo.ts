import { join } from 'node:path'
import { packagePath } from '../../../platform/package.ts'
import type { JudgeContext } from '../context.ts'
import { importPackage } from './import-package.ts'

/** The easiest first, which is then their order in the list. */
const DEMO_PROBLEMS = ['sum-of-two', 'average-speed', 'snowplough', 'morning-bakery']

/** Returns how many were not there yet. */
export async function addDemoProblems(judge: JudgeContext): Promise<number> {
  let added = 0
  for (const name of DEMO_PROBLEMS) {
    const { problems } = await importPackage(judge, join(packagePath('demo/problems'), name), {
      ownerId: null,
      visibility: 'public',
      areSolutionsOpen: true,
    })
    added += problems.filter((problem) => problem.is_new).length
  }
  return added
}
