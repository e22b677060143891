import { open } from 'node:fs/promises'
import type { Sample } from '../../../contracts/judge/problems.ts'
import { type Limits, maxScoreOf, type NamedFiles, type Task } from '../grading/index.ts'

export { listTaskFiles, mapTaskFiles } from '../packages/task-files.ts'

export const MAX_SHOWN_SAMPLES = 20
export const MAX_SHOWN_SAMPLE_BYTES = 4096

/** In bytes, by key. */
export type FileSizes = Record<string, number>

/** What may be shown of a task. It holds nothing of a secret test. */
export interface TaskOutline {
  limits: Limits
  testCount: number
  samples: OutlinedSample[]
  isInteractive: boolean
  isScored: boolean
  maxScore: number | null
  namedFiles: NamedFiles
}

export interface OutlinedSample {
  name: string
  shown: Sample
  blobKeys: { input: string; answer: string }
}

/** `task` names keys, and `pathOf` gives the local file for one. */
export async function outlineTask(task: Task, pathOf: (key: string) => Promise<string>): Promise<TaskOutline> {
  const tests = task.groups.flatMap((group) => (group.isSample ? group.tests : [])).slice(0, MAX_SHOWN_SAMPLES)
  const samples: OutlinedSample[] = []
  for (const test of tests) {
    const input = await readStart(await pathOf(test.input))
    const answer = await readStart(await pathOf(test.answer))
    samples.push({
      name: test.name,
      shown: {
        number: samples.length + 1,
        input: input.text,
        answer: answer.text,
        is_input_cut: input.isCut,
        is_answer_cut: answer.isCut,
      },
      blobKeys: { input: test.input, answer: test.answer },
    })
  }
  const testCount = task.groups.reduce((count, group) => count + group.tests.length, 0)
  return {
    limits: task.limits,
    testCount,
    samples,
    isInteractive: Boolean(task.interactor),
    isScored: Boolean(task.scoring),
    maxScore: maxScoreOf(task),
    namedFiles: task.namedFiles ?? { input: null, output: null },
  }
}

async function readStart(path: string): Promise<{ text: string; isCut: boolean }> {
  const file = await open(path)
  const { buffer, bytesRead } = await file.read(Buffer.alloc(MAX_SHOWN_SAMPLE_BYTES + 1)).finally(() => file.close())
  const isCut = bytesRead > MAX_SHOWN_SAMPLE_BYTES
  const start = buffer.subarray(0, Math.min(bytesRead, MAX_SHOWN_SAMPLE_BYTES))
  // A streaming decoder holds back a character that the cut has split.
  return { text: new TextDecoder().decode(start, { stream: isCut }), isCut }
}
