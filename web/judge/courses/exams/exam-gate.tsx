import type { ReactNode } from 'react'

export function ExamGate(_props: { assignmentId: string; isCompact?: boolean }): ReactNode {
  return null
}
