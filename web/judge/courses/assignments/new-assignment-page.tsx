import { Alert, Button, Group, Stack } from '@mantine/core'
import { useMutation, useQueryClient } from '@tanstack/react-query'
import { useNavigate } from '@tanstack/react-router'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Assignment } from '../../../../src/contracts/judge/courses/assignments.ts'
import { api, apiPath } from '../../../kit/api.ts'
import { useDraft } from '../../../kit/draft.ts'
import { errorText } from '../../../kit/error-text.ts'
import { fieldErrors } from '../../../kit/form.tsx'
import { Section } from '../../../kit/section.tsx'
import { NotFoundPage } from '../../../kit/states.tsx'
import { serverNow } from '../../contests/server-clock.ts'
import type { ProblemDraft } from '../../contests/setup/problem-list.ts'
import { maySetUp, useCourse, wholeCourseKey } from '../use-course.tsx'
import { DetailFields } from './detail-fields.tsx'
import { blankDetails, type Details, examTimes, toSettings } from './details.ts'
import { Placing, toPlacement } from './placing.tsx'

type Draft = Details & { problems: ProblemDraft[] }

function NewAssignmentForm({ courseId }: { courseId: string }): ReactNode {
  const { t } = useTranslation('courses')
  const navigate = useNavigate()
  const queries = useQueryClient()
  const [blank] = useState<Draft>(() => ({ ...blankDetails(serverNow()), problems: [] }))
  const [value, setValue, discard] = useDraft(`new-assignment:${courseId}`, blank)
  const creating = useMutation({
    mutationFn(is_published: boolean) {
      const { problems, ...details } = value
      const body = { ...toSettings(details), problems: problems.map(toPlacement), is_published }
      return api.post<Assignment>(apiPath`/courses/${courseId}/assignments`, body)
    },
    async onSuccess({ id }) {
      void queries.invalidateQueries({ queryKey: wholeCourseKey(courseId) })
      await navigate({ to: '/assignments/$id', params: { id } })
      discard()
    },
  })
  const { error, isPending, variables } = creating
  const errors = fieldErrors(error)
  const proposedFor = (isExam: boolean): Details =>
    isExam ? { ...blank, ...examTimes(Date.parse(blank.opens_at)) } : blank
  /** The times follow the kind until they are edited. */
  function set(change: Partial<Draft>): void {
    const [before, { opens_at, due_at }] = [proposedFor(value.is_exam), proposedFor(change.is_exam ?? value.is_exam)]
    const isUnedited = value.opens_at === before.opens_at && value.due_at === before.due_at
    setValue({ ...value, ...(isUnedited && { opens_at, due_at }), ...change })
  }
  const fields = { value, errors, set }
  return (
    <Stack maw={760}>
      <Section title={t('assignments.new')} description={t('assignments.form.zone')}>
        <Stack>
          <DetailFields {...fields} />
        </Stack>
      </Section>
      <Section title={t('working.problems')} description={t('assignments.problems.hint')}>
        <Stack>
          <Placing {...fields} />
        </Stack>
      </Section>
      {error && <Alert color="red">{[...new Set(Object.values(errors))].join(' ') || errorText(error)}</Alert>}
      <Group gap="xs">
        {[true, false].map((publishes) => (
          <Button
            key={String(publishes)}
            variant={publishes ? 'filled' : 'default'}
            loading={isPending && variables === publishes}
            disabled={isPending && variables !== publishes}
            onClick={() => creating.mutate(publishes)}
          >
            {t(publishes ? 'assignments.publishing.publish' : 'assignments.form.saveDraft')}
          </Button>
        ))}
      </Group>
    </Stack>
  )
}

export function NewAssignmentPage(): ReactNode {
  const course = useCourse()
  return maySetUp(course) ? <NewAssignmentForm courseId={course.id} /> : <NotFoundPage />
}
