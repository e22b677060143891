import { Badge } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { SittingState } from '../../../../src/contracts/judge/courses/exams.ts'

const COLOURS: Record<SittingState, string> = {
  upcoming: 'gray',
  open: 'yellow',
  sitting: 'green',
  handed_in: 'blue',
  time_up: 'gray',
  absent: 'red',
}

export const STATES = Object.keys(COLOURS) as SittingState[]

export function StateBadge({ state }: { state: SittingState }): ReactNode {
  const { t } = useTranslation('courses')
  return <Badge color={COLOURS[state]}>{t(`exams.states.${state}`)}</Badge>
}
