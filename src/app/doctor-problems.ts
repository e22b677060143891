import { explainObstacle, type Fitness, findUnfitProblems, type JudgeTables } from '../modules/judge/index.ts'
import type { Settings } from '../platform/config/settings.ts'
import { type Reader, readDatabase } from '../platform/db/inspect.ts'
import { databaseLocation } from '../platform/platform.ts'
import type { Check } from './doctor-check.ts'

/** A warning for each problem that none of the machines can judge. */
export async function checkProblems(settings: Settings, machines: Fitness[]): Promise<Check[]> {
  const working = machines.filter(({ languages }) => languages.some(({ available }) => available))
  // A database that is missing, out of date or out of reach has a line of its own.
  const unfit = await readDatabase(databaseLocation(settings), (db: Reader<JudgeTables>) =>
    findUnfitProblems(db.primary, working),
  ).catch(() => [])
  return (unfit ?? []).map(({ slug, obstacles }) => ({
    name: `problem ${slug}`,
    status: 'warning',
    detail: obstacles.map(explainObstacle).join(' '),
  }))
}
