import { IconLock } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { EmptyState } from '../../../kit/states.tsx'

export function NotStarted({ isPage }: { isPage?: boolean }): ReactNode {
  const { t } = useTranslation('contests')
  return (
    <EmptyState
      isPage={isPage}
      icon={IconLock}
      title={t('competing.problems.notStarted')}
      description={t('competing.problems.notStartedHint')}
    />
  )
}
