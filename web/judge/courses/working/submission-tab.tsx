import { Group, Stack, Title } from '@mantine/core'
import { useParams } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { QueryState } from '../../../kit/states.tsx'
import { Origin, SubmissionBody } from '../../submissions/submission-page.tsx'
import { useSubmission } from '../../submissions/use-submission.ts'
import { RejudgeWorkButton } from './rejudging.tsx'

export function SubmissionTab(): ReactNode {
  const { t } = useTranslation('judge')
  const { submissionId } = useParams({ from: '/assignments/$id/submissions/$submissionId' })
  const { query, progress } = useSubmission(submissionId)
  return (
    <QueryState query={query}>
      {(submission) => (
        <Stack>
          <Group justify="space-between" gap="xs">
            <div>
              <Title order={2}>{t('submissions.one')}</Title>
              <Origin submission={submission} />
            </div>
            <RejudgeWorkButton filter={{ submission_id: submissionId }} onQueued={query.refetch} />
          </Group>
          <SubmissionBody submission={submission} progress={progress} />
        </Stack>
      )}
    </QueryState>
  )
}
