import { type Icon, IconCircleCheck, IconInbox, IconProgress } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import type { AssignmentProblem } from '../../../../src/contracts/judge/courses/working.ts'

type Status = NonNullable<AssignmentProblem['my_status']>

const LOOKS: Record<Status, { color: string; Picture: Icon }> = {
  solved: { color: 'teal', Picture: IconCircleCheck },
  attempted: { color: 'orange', Picture: IconProgress },
  submitted: { color: 'blue', Picture: IconInbox },
}

export const colorOf = (status: Status): string => `var(--mantine-color-${LOOKS[status].color}-text)`

export function StatusIcon({ status }: { status: Status }): ReactNode {
  const { Picture } = LOOKS[status]
  return <Picture size={17} color={colorOf(status)} aria-hidden style={{ flex: 'none' }} />
}
