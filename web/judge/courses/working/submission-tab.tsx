import { Group, Stack, Title } from '@mantine/core'
import { useParams } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { ButtonLink } from '../../../kit/links.tsx'
import { useUser } from '../../../kit/session.ts'
import { QueryState } from '../../../kit/states.tsx'
import { Origin, SubmissionBody } from '../../submissions/submission-page.tsx'
import { useSubmission } from '../../submissions/use-submission.ts'
import { useAssignment } from '../assignments/use-assignment.tsx'
import { useStaff } from '../members/queries.ts'
import { isStaff } from '../use-course.tsx'
import { RejudgeWorkButton } from './rejudging.tsx'

/** Leads the staff from some work to its student's marks. What the staff sent is a trial, and has none. */
function MarkLink({ authorId }: { authorId: string }): ReactNode {
  const { t } = useTranslation('courses')
  const [{ id, course }, me] = [useAssignment(), useUser()]
  const staff = useStaff(course.id)
  if (!staff.query.isSuccess || [me, ...staff.items].some((each) => each.id === authorId)) return null
  return (
    <ButtonLink to="/assignments/$id/marks/$userId" params={{ id, userId: authorId }} size="xs" variant="default">
      {t('marks.override.add')}
    </ButtonLink>
  )
}

export function SubmissionTab(): ReactNode {
  const { t } = useTranslation('judge')
  const { submissionId } = useParams({ from: '/assignments/$id/submissions/$submissionId' })
  const mayMark = isStaff(useAssignment())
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
            <Group gap="xs">
              {mayMark && submission.author && <MarkLink authorId={submission.author.id} />}
              <RejudgeWorkButton filter={{ submission_id: submissionId }} onQueued={query.refetch} />
            </Group>
          </Group>
          <SubmissionBody submission={submission} progress={progress} />
        </Stack>
      )}
    </QueryState>
  )
}
