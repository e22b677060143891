import { Refusal } from '../../../contracts/errors.ts'
import type { JudgeContext } from '../context.ts'
import { findProblem } from '../problems/store.ts'

/** For work on a problem that nobody locks. If it is deleted meanwhile, its rows are gone or a foreign key refuses. */
export async function unlessDeleted<T>({ db }: JudgeContext, problemId: string, work: Promise<T>): Promise<T> {
  try {
    return await work
  } catch (error) {
    if (error instanceof Refusal || (await findProblem(db.primary, 'id', problemId))) throw error
    throw new Refusal('problem_not_found')
  }
}
