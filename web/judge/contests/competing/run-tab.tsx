import { Stack, Title } from '@mantine/core'
import { useParams } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { QueryState } from '../../../kit/states.tsx'
import { Origin, SubmissionBody } from '../../submissions/submission-page.tsx'
import { useSubmission } from '../../submissions/use-submission.ts'

export function RunTab(): ReactNode {
  const { t } = useTranslation('judge')
  const { query, progress } = useSubmission(useParams({ from: '/contests/$id/runs/$runId' }).runId)
  return (
    <QueryState query={query}>
      {(submission) => (
        <Stack>
          <div>
            <Title order={2}>{t('submissions.one')}</Title>
            <Origin submission={submission} />
          </div>
          <SubmissionBody submission={submission} progress={progress} />
        </Stack>
      )}
    </QueryState>
  )
}
