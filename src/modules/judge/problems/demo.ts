import { join } from 'node:path'
import type { ImportResult } from '../../../contracts/judge/problems.ts'
import { packagePath } from '../../../platform/package.ts'
import type { JudgeContext } from '../context.ts'
import { importPackage } from './import-package.ts'
import { updateProblem } from './store.ts'

/** The easiest first, which is then their order in the list. */
export const PRACTICE_PROBLEMS = ['sum-of-two', 'average-speed', 'snowplough', 'morning-bakery'] as const
/** The contest has its own, since it closes their solutions and the posts about them while it runs. */
export const CONTEST_PROBLEMS = ['egg-cartons', 'sunny-days', 'festival-lanterns', 'river-boats'] as const
type DemoProblem = (typeof PRACTICE_PROBLEMS | typeof CONTEST_PROBLEMS)[number]

/** The package format has no field for it. */
const DIFFICULTIES: Record<DemoProblem, number> = {
  'sum-of-two': 1,
  'average-speed': 2,
  snowplough: 5,
  'morning-bakery': 7,
  'egg-cartons': 1,
  'sunny-days': 2,
  'festival-lanterns': 4,
  'river-boats': 4,
}

/** Returns them all, also those that were there already. */
export async function addDemoProblems(
  judge: JudgeContext,
  names: readonly DemoProblem[],
): Promise<ImportResult['problems']> {
  const all: ImportResult['problems'] = []
  for (const name of names) {
    const { problems } = await importPackage(judge, join(packagePath('demo/problems'), name), {
      ownerId: null,
      visibility: 'public',
      areSolutionsOpen: true,
    })
    for (const { id, is_new } of problems) {
      if (is_new) await judge.db.transaction((tx) => updateProblem(tx, id, { difficulty: DIFFICULTIES[name] }))
    }
    all.push(...problems)
  }
  return all
}
