import type { ExamSetup } from '../../../../src/contracts/judge/courses/exams.ts'
import { apiPath } from '../../../kit/api.ts'
import { queryClient } from '../../../kit/query-client.ts'
import { assignmentKey } from '../assignments/assignment-key.ts'

export const examPath = (id: string): string => apiPath`/assignments/${id}/exam`

export const examKey = (id: string): readonly string[] => assignmentKey(id, 'exam')

function refreshExam(id: string): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: examKey(id) })
}

/** For a request that the reader made with a button: its answer shows whether it worked or not. */
export async function changeExam(id: string, request: Promise<unknown>): Promise<void> {
  try {
    await request
  } finally {
    await refreshExam(id)
  }
}

/** No event tells that someone's time has run out. */
export const ROLL_POLL_MS = 15_000

export interface SectionProps {
  id: string
  setup: ExamSetup
  mayChange: boolean
}

export const countUnfinished = ({ counts }: ExamSetup): number => counts.upcoming + counts.open + counts.sitting
