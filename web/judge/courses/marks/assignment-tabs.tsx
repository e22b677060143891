import { useParams } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { assignmentKey, useAssignment } from '../assignments/use-assignment.tsx'
import { isStaff } from '../use-course.tsx'
import { MarksTable } from './marks-table.tsx'
import { Report } from './report.tsx'

export function AssignmentMarksTab(): ReactNode {
  const assignment = useAssignment()
  const { id, course } = assignment
  if (!isStaff(assignment)) return <Report userId="me" />
  return <MarksTable courseId={course.id} assignmentId={id} queryKey={assignmentKey(id, 'marks')} />
}

export function StudentMarkTab(): ReactNode {
  const { userId } = useParams({ from: '/assignments/$id/marks/$userId' })
  return <Report userId={userId} />
}
