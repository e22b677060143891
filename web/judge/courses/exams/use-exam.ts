import { type UseQueryResult, useQuery } from '@tanstack/react-query'
import { useEffect } from 'react'
import type { Exam } from '../../../../src/contracts/judge/courses/exams.ts'
import { api } from '../../../kit/api.ts'
import { noteConfinement, useUser } from '../../../kit/session.ts'
import { setServerTime } from '../../contests/server-clock.ts'
import { examKey, examPath } from './queries.ts'

const LEAST_WAIT_MS = 500
/** Live events may be lost, and a moved end must still arrive. */
const MOST_WAIT_MS = 60_000

/** No event tells of an opening or an end, so the page asks again when one is due. */
function waitAfter(exam: Exam | undefined): number | false {
  const sitting = exam?.my_sitting
  if (!sitting || Date.parse(sitting.ends_at) <= Date.parse(exam.server_time)) return false
  const dueMs = Date.parse(sitting.state === 'upcoming' ? sitting.opens_at : sitting.ends_at)
  return Math.min(Math.max(dueMs - Date.parse(exam.server_time), LEAST_WAIT_MS), MOST_WAIT_MS)
}

/** Also keeps the shell's idea of the confinement in step with the sitting. */
export function useExam(id: string): UseQueryResult<Exam> {
  const query = useQuery({
    queryKey: [...examKey(id), 'own'],
    async queryFn({ signal }) {
      const exam = await api.get<Exam>(examPath(id), { signal })
      setServerTime(exam.server_time)
      return exam
    },
    refetchInterval: ({ state }) => waitAfter(state.data),
  })

  const state = query.data?.my_sitting?.state
  const isConfined = useUser().confinement === `exam:${id}`
  useEffect(() => {
    if (state && isConfined !== (state === 'sitting')) void noteConfinement(isConfined ? null : `exam:${id}`)
  }, [id, state, isConfined])
  return query
}
