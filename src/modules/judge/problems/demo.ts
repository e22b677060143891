import { join } from 'node:path'
import type { ImportResult } from '../../../contracts/judge/problems.ts'
import { packagePath } from '../../../platform/package.ts'
import type { JudgeContext } from '../context.ts'
import { importPackage } from './import-package.ts'

/** The easiest first, which is then their order in the list. */
const DEMO_PROBLEMS = ['sum-of-two', 'average-speed', 'snowplough', 'morning-bakery']

/** Returns them all, also those that were there already. */
export async function addDemoProblems(judge: JudgeContext): Promise<ImportResult['problems']> {
  const all: ImportResult['problems'] = []
  for (const name of DEMO_PROBLEMS) {
    const { problems } = await importPackage(judge, join(packagePath('demo/problems'), name), {
      ownerId: null,
      visibility: 'public',
      areSolutionsOpen: true,
    })
    all.push(...problems)
  }
  return all
}
