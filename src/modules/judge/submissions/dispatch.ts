import type { JudgeContext } from '../context.ts'
import type { Grader, Task } from '../grading/index.ts'
import { mapTaskFiles } from '../problems/stored-task.ts'
import { requireFitHost } from './placement.ts'

/** For a job: the grader, and the task with its files on this machine. Throws `Postponement` to leave it to another. */
export async function prepareGrading(
  judge: JudgeContext,
  stored: Task,
  language: string,
  signal: AbortSignal,
): Promise<{ grader: Grader; task: Task }> {
  const grader = await requireFitHost(judge, stored, language, signal)
  return { grader, task: await mapTaskFiles(stored, (key) => judge.blobs.localPath(key)) }
}
