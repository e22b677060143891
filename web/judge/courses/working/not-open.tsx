import { IconLock, IconPuzzle } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { EmptyState } from '../../../kit/states.tsx'
import { useAssignment } from '../assignments/use-assignment.tsx'

/** Why the list of problems is empty. */
export function NotOpen({ isPage, action }: { isPage?: boolean; action?: ReactNode }): ReactNode {
  const { t } = useTranslation('courses')
  const { are_problems_open, is_exam, phase } = useAssignment()
  const why = are_problems_open ? 'none' : is_exam ? (phase === 'closed' ? 'examOver' : 'exam') : 'upcoming'
  return (
    <EmptyState
      isPage={isPage}
      icon={are_problems_open ? IconPuzzle : IconLock}
      title={t(are_problems_open ? 'working.noProblems' : 'working.notOpen')}
      description={t(`working.reasons.${why}`)}
      action={action}
    />
  )
}
