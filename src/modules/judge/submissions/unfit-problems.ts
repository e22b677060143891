import { setImmediate as yieldTurn } from 'node:timers/promises'
import type { UnfitProblem } from '../../../contracts/judge/abilities.ts'
import type { JudgeContext } from '../context.ts'
import { type Fitness, findCommonObstacles } from '../grading/index.ts'

/** Small, since a task may list thousands of tests. */
const BATCH = 10
export const MAX_UNFIT_PROBLEMS = 100

/** The problems that none of the machines can judge in any language, oldest first. */
export async function findUnfitProblems(
  db: JudgeContext['db']['primary'],
  machines: Fitness[],
): Promise<UnfitProblem[]> {
  const unfit: UnfitProblem[] = []
  let lastId: string | undefined = machines.length > 0 ? '' : undefined
  while (lastId !== undefined && unfit.length < MAX_UNFIT_PROBLEMS) {
    const rows: { id: string; slug: string; title: string; task: string }[] = await db
      .selectFrom('problems')
      .innerJoin('problem_versions as current', (join) =>
        join.onRef('current.problem_id', '=', 'problems.id').onRef('current.version', '=', 'problems.version'),
      )
      .select(['problems.id', 'problems.slug', 'problems.title', 'current.task'])
      .where('problems.id', '>', lastId)
      .orderBy('problems.id')
      .limit(BATCH)
      .execute()
    for (const { task, ...problem } of rows) {
      const obstacles = findCommonObstacles(machines, JSON.parse(task))
      if (obstacles.length > 0) unfit.push({ ...problem, obstacles })
    }
    lastId = rows.at(-1)?.id
    await yieldTurn()
  }
  return unfit.slice(0, MAX_UNFIT_PROBLEMS)
}
