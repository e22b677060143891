import type { ReactNode } from 'react'
import { courseKey, useCourse } from '../use-course.tsx'
import { MarksTable } from './marks-table.tsx'

export function GradebookTab(): ReactNode {
  const { id } = useCourse()
  return <MarksTable courseId={id} queryKey={courseKey(id, 'marks')} />
}
