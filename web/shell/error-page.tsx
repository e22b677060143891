import { Button } from '@mantine/core'
import { IconAlertTriangle } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { errorText } from '../kit/error-text.ts'
import { useTitle } from '../kit/page.tsx'
import { EmptyState } from '../kit/states.tsx'

export function ErrorPage({ error }: { error: unknown }): ReactNode {
  const { t } = useTranslation()
  useTitle(t('pageFailed'))
  return (
    <EmptyState
      isPage
      icon={IconAlertTriangle}
      color="red"
      title={t('pageFailed')}
      description={errorText(error)}
      action={<Button onClick={() => location.reload()}>{t('reload')}</Button>}
    />
  )
}
