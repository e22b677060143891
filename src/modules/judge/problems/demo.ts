import { join } from 'node:path'
import type { ImportResult } from '../../../contracts/judge/problems.ts'
import { packagePath } from '../../../platform/package.ts'
import type { JudgeContext } from '../context.ts'
import { importPackage } from './import-package.ts'

/** The easiest first, which is then their order in the list. */
export const PRACTICE_PROBLEMS = ['sum-of-two', 'average-speed', 'snowplough', 'morning-bakery'] as const
/** The contest has its own, since it closes their solutions and the posts about them while it runs. */
export const CONTEST_PROBLEMS = ['egg-cartons', 'sunny-days', 'festival-lanterns', 'river-boats'] as const

/** Returns them all, also those that were there already. */
export async function addDemoProblems(
  judge: JudgeContext,
  names: readonly string[],
): Promise<ImportResult['problems']> {
  const all: ImportResult['problems'] = []
  for (const name of names) {
    const { problems } = await importPackage(judge, join(packagePath('demo/problems'), name), {
      ownerId: null,
      visibility: 'public',
      areSolutionsOpen: true,
    })
    all.push(...problems)
  }
  return all
}
