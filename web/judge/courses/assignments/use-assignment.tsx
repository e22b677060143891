import { useQuery } from '@tanstack/react-query'
import { useParams } from '@tanstack/react-router'
import { createContext, type ReactNode, use, useEffect, useRef } from 'react'
import type { Assignment } from '../../../../src/contracts/judge/courses/assignments.ts'
import type { CourseEvent } from '../../../../src/contracts/judge/courses/courses.ts'
import { api, apiPath } from '../../../kit/api.ts'
import { useLive } from '../../../kit/live.ts'
import { queryClient } from '../../../kit/query-client.ts'
import { useSession } from '../../../kit/session.ts'
import { QueryState } from '../../../kit/states.tsx'
import { serverNow, setServerTime } from '../../contests/server-clock.ts'
import { refetch } from '../../refetch.ts'
import { isStaff } from '../use-course.tsx'
import { assignmentKey, wholeAssignmentKey } from './assignment-key.ts'
import { nextTurnOf } from './next-turn.ts'

export { assignmentKey, wholeAssignmentKey } from './assignment-key.ts'

const CLOCK_CHECK_MS = 250
/** For a stream that a proxy holds back, and for what no event tells, such as one's own extension. */
const POLL_MS = 60_000

const AssignmentContext = createContext<Assignment | undefined>(undefined)

async function readAssignment(id: string): Promise<Assignment> {
  const assignment = await api.get<Assignment>(apiPath`/assignments/${id}`)
  setServerTime(assignment.server_time)
  return assignment
}

function useUpdates(assignment: Assignment): void {
  const { id, course } = assignment
  const isConfined = Boolean(useSession().user?.confinement)
  const refetchAll = (): void => refetch(wholeAssignmentKey(id))
  const onEvent = ({ kind }: CourseEvent): void =>
    kind === 'assignments' || kind === 'course' ? refetchAll() : refetch(assignmentKey(id, kind))
  useLive(`assignment:${id}`, { onEvent, onReady: refetchAll })
  useLive(isConfined ? null : `course:${course.id}`, { onEvent })
  useLive(isStaff(assignment) ? `course-staff:${course.id}` : null, { onEvent })

  // It keeps asking until the server agrees, so a lost answer cannot leave anyone waiting at the opening.
  const turn = nextTurnOf(assignment)
  useEffect(() => {
    if (!turn) return
    const check = setInterval(() => serverNow() >= Date.parse(turn) && refetch(wholeAssignmentKey(id)), CLOCK_CHECK_MS)
    return () => clearInterval(check)
  }, [id, turn])

  const standing = `${assignment.phase} ${assignment.are_problems_open} ${assignment.are_results_held}`
  const shown = useRef(standing)
  useEffect(() => {
    if (shown.current === standing) return
    shown.current = standing
    for (const queryKey of [wholeAssignmentKey(id), ['judge', 'submission']]) {
      void queryClient.invalidateQueries({ queryKey })
    }
  }, [id, standing])
}

function Updated({ assignment, children }: { assignment: Assignment; children: ReactNode }): ReactNode {
  useUpdates(assignment)
  return <AssignmentContext value={assignment}>{children}</AssignmentContext>
}

/** Loads the assignment that the address names, and keeps it and its queries up to date. */
export function WithAssignment({ children }: { children: ReactNode }): ReactNode {
  const { id = '' } = useParams({ strict: false })
  const query = useQuery({
    // An exam's sittings and extra time change the reader's terms.
    queryKey: [...assignmentKey(id, 'exam'), 'assignment'],
    queryFn: () => readAssignment(id),
    refetchInterval: POLL_MS,
  })
  return (
    <QueryState query={query} isPage>
      {(assignment) => (
        <Updated key={assignment.id} assignment={assignment}>
          {children}
        </Updated>
      )}
    </QueryState>
  )
}

export function useAssignment(): Assignment {
  const assignment = use(AssignmentContext)
  if (!assignment) throw new Error('useAssignment needs WithAssignment above it')
  return assignment
}
