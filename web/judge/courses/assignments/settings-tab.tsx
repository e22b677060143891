import { Alert, Button, Fieldset, Group, Stack } from '@mantine/core'
import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query'
import { useNavigate } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { AssignmentSetup } from '../../../../src/contracts/judge/courses/assignments.ts'
import { api, apiPath } from '../../../kit/api.ts'
import { askToConfirm } from '../../../kit/confirm.ts'
import { errorText } from '../../../kit/error-text.ts'
import { fieldErrors } from '../../../kit/form.tsx'
import { useLanguage } from '../../../kit/i18n.ts'
import { Section } from '../../../kit/section.tsx'
import { QueryState } from '../../../kit/states.tsx'
import { titleIn } from '../../../kit/titles.ts'
import { toastError } from '../../../kit/toast.ts'
import { PLACED_FIELDS } from '../../contests/setup/problem-fields.tsx'
import { DraftForm } from '../../setting/draft-form.tsx'
import { wholeCourseKey } from '../course-key.ts'
import { DETAIL_FIELDS, DetailFields } from './detail-fields.tsx'
import { toChange, toDetails } from './details.ts'
import { Placing, toPlacement } from './placing.tsx'
import { assignmentKey, useAssignment } from './use-assignment.tsx'
import { useSave } from './use-save.ts'

function Publishing({ hasWork }: { hasWork: boolean }): ReactNode {
  const { t } = useTranslation('courses')
  const { id, course, is_published } = useAssignment()
  const save = useSave()
  const navigate = useNavigate()
  const queries = useQueryClient()
  const turning = useMutation({ mutationFn: () => save('patch', '', { is_published: !is_published }) })
  const deleting = useMutation({
    mutationFn: () => api.delete(apiPath`/assignments/${id}`),
    onSuccess() {
      void queries.invalidateQueries({ queryKey: wholeCourseKey(course.id) })
      return navigate({ to: '/courses/$id', params: { id: course.id } })
    },
    onError: toastError,
  })
  function ask(deed: 'unpublish' | 'delete'): Promise<boolean> {
    const action = t(`assignments.publishing.${deed}`)
    return askToConfirm({ title: action, message: t(`assignments.publishing.${deed}Warning`), action })
  }
  return (
    <Section
      title={t('assignments.publishing.title')}
      description={t(is_published ? 'assignments.publishing.isPublished' : 'assignments.publishing.isDraft')}
    >
      {turning.error && (
        <Alert color="red" mb="sm">
          {fieldErrors(turning.error).is_published ?? errorText(turning.error)}
        </Alert>
      )}
      <Group gap="xs">
        <Button
          variant={is_published ? 'default' : 'filled'}
          loading={turning.isPending}
          onClick={async () => (!is_published || (await ask('unpublish'))) && turning.mutate()}
        >
          {t(is_published ? 'assignments.publishing.unpublish' : 'assignments.publishing.publish')}
        </Button>
        {!hasWork && (
          <Button
            variant="light"
            color="red"
            loading={deleting.isPending}
            onClick={async () => (await ask('delete')) && deleting.mutate()}
          >
            {t('assignments.publishing.delete')}
          </Button>
        )}
      </Group>
    </Section>
  )
}

function Warnings({ problems }: AssignmentSetup): ReactNode {
  const { t } = useTranslation('courses')
  const { is_exam, holds_results } = useAssignment()
  const save = useSave()
  const labelsOf = (some: typeof problems): string => some.map(({ label }) => label).join(', ')
  const recalled = problems.filter(({ is_recalled }) => is_recalled)
  const open = problems.filter(({ is_public }) => is_public)
  const restoring = useMutation({
    mutationFn: () =>
      save('put', '/problems', { problems: problems.map((problem) => ({ ...toPlacement(problem), restores: true })) }),
    onError: toastError,
  })
  return (
    <>
      {(is_exam || holds_results) && open.length > 0 && (
        <Alert color="yellow">{t('assignments.problems.publicWarning', { labels: labelsOf(open) })}</Alert>
      )}
      {recalled.length > 0 && (
        <Alert color="yellow">
          {t('assignments.problems.recalledWarning', { labels: labelsOf(recalled) })}
          {recalled.some(({ can_manage }) => can_manage) && (
            <Button display="block" mt="xs" size="xs" variant="default" onClick={() => restoring.mutate()}>
              {t('assignments.problems.restore')}
            </Button>
          )}
        </Alert>
      )}
    </>
  )
}

function Sections({ setup }: { setup: AssignmentSetup }): ReactNode {
  const { t } = useTranslation('courses')
  const assignment = useAssignment()
  const { id, course, is_published, phase } = assignment
  const save = useSave()
  const hasWork = setup.problems.some(({ has_tries }) => has_tries)
  const language = useLanguage()
  const drafts = setup.problems.map(({ problem_id, label, weight, ...titled }) => ({
    ...{ key: problem_id, problem_id: problem_id as string | null, label, color: null as string | null },
    ...{ weight: weight as number | string, title: titleIn(titled, language) || t('working.recalled') },
  }))
  return (
    <Fieldset variant="unstyled" disabled={course.is_archived} miw={0} maw={760}>
      <Stack>
        {course.is_archived && <Alert color="gray">{t('assignments.archived')}</Alert>}
        <Publishing hasWork={hasWork} />
        <Section title={t('working.problems')} description={t('assignments.problems.hint')}>
          <DraftForm
            draftKey={`${id}:problems`}
            saved={{ problems: drafts }}
            placed={PLACED_FIELDS}
            save={({ problems }) => save('put', '/problems', { problems: problems.map(toPlacement) })}
          >
            {(fields) => (
              <>
                <Warnings {...setup} />
                <Placing {...fields} saved={setup.problems} hasOpened={is_published && phase !== 'upcoming'} />
              </>
            )}
          </DraftForm>
        </Section>
        <Section
          title={t('assignments.form.details')}
          description={t(hasWork ? 'assignments.form.remarks' : 'assignments.form.zone')}
        >
          <DraftForm
            draftKey={`${id}:details`}
            saved={toDetails(assignment)}
            placed={DETAIL_FIELDS}
            save={(value, base) => save('patch', '', toChange(value, base))}
          >
            {(fields) => <DetailFields {...fields} isKindFixed={hasWork} />}
          </DraftForm>
        </Section>
      </Stack>
    </Fieldset>
  )
}

export function SettingsTab(): ReactNode {
  const { id } = useAssignment()
  const query = useQuery({
    queryKey: [...assignmentKey(id, 'work'), 'setup'],
    queryFn: () => api.get<AssignmentSetup>(apiPath`/assignments/${id}/setup`),
  })
  return <QueryState query={query}>{(setup) => <Sections setup={setup} />}</QueryState>
}
