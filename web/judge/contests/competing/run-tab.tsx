import { Group, Stack, Title } from '@mantine/core'
import { useParams } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Submission } from '../../../../src/contracts/judge/submissions.ts'
import { TextLink } from '../../../kit/links.tsx'
import { QueryState } from '../../../kit/states.tsx'
import { Time } from '../../../kit/time.tsx'
import { SubmissionBody } from '../../submissions/submission-page.tsx'
import { useSubmission } from '../../submissions/use-submission.ts'
import { useTitleOf } from './queries.ts'

/** The contest's title stands above already. */
function RunOrigin({ submission: { contest, author, created_at } }: { submission: Submission }): ReactNode {
  const titleOf = useTitleOf()
  return (
    <Group gap="2px 16px" fz="sm" c="dimmed">
      {contest && (
        <TextLink to="/contests/$id/problems/$label" params={{ id: contest.id, label: contest.label }} inherit fw={600}>
          {contest.label}. {titleOf({ label: contest.label, title: contest.problem_title })}
        </TextLink>
      )}
      <bdi>{author?.display_name}</bdi>
      <Time value={created_at} />
    </Group>
  )
}

export function RunTab(): ReactNode {
  const { t } = useTranslation('judge')
  const { query, progress } = useSubmission(useParams({ from: '/contests/$id/runs/$runId' }).runId)
  return (
    <QueryState query={query}>
      {(submission) => (
        <Stack>
          <div>
            <Title order={2}>{t('submissions.one')}</Title>
            <RunOrigin submission={submission} />
          </div>
          <SubmissionBody submission={submission} progress={progress} />
        </Stack>
      )}
    </QueryState>
  )
}
