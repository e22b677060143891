import { Card } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { ButtonLink } from '../../kit/links.tsx'
import { Page } from '../../kit/page.tsx'
import { useSession } from '../../kit/session.ts'
import { SubmissionList } from './submission-list.tsx'

export function SubmissionsPage(): ReactNode {
  const { t } = useTranslation('judge')
  const { can } = useSession()
  return (
    <Page
      title={t('submissions.title')}
      actions={
        can('setter') && (
          <ButtonLink to="/rejudges" variant="default">
            {t('rejudge.list')}
          </ButtonLink>
        )
      }
    >
      <Card>
        <SubmissionList
          canSeeAnyone={can('admin')}
          emptyAction={<ButtonLink to="/problems">{t('submissions.choose')}</ButtonLink>}
        />
      </Card>
    </Page>
  )
}
