import { Button, Card, Group, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { useNavigate } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Course } from '../../../../src/contracts/judge/courses/courses.ts'
import { api } from '../../../kit/api.ts'
import { useDraft } from '../../../kit/draft.ts'
import { ApiForm, required } from '../../../kit/form.tsx'
import { ButtonLink } from '../../../kit/links.tsx'
import { Page } from '../../../kit/page.tsx'
import { forgetCourse } from './save.ts'

export function NewCoursePage(): ReactNode {
  const { t } = useTranslation(['courses', 'shell'])
  const navigate = useNavigate()
  const [draft, setDraft, discard] = useDraft('new-course', { title: '', term: '' })
  const form = useForm({ initialValues: draft, onValuesChange: setDraft, validate: { title: required } })

  async function create(values: typeof draft): Promise<void> {
    const { id } = await api.post<Course>('/courses', values)
    discard()
    forgetCourse(id)
    await navigate({ to: '/courses/$id', params: { id }, replace: true })
  }

  return (
    <Page title={t('setup.list.new')} description={t('setup.form.newHint')}>
      <Card>
        <ApiForm form={form} onSubmit={create}>
          <TextInput label={t('setup.form.title')} maxLength={200} autoFocus {...form.getInputProps('title')} />
          <TextInput
            label={t('setup.form.term')}
            description={t('setup.form.termHint')}
            maxLength={100}
            {...form.getInputProps('term')}
          />
          <Group justify="flex-end" gap="xs">
            <ButtonLink to="/courses" activeOptions={{ exact: true }} variant="default">
              {t('shell:cancel')}
            </ButtonLink>
            <Button type="submit" loading={form.submitting}>
              {t('setup.form.create')}
            </Button>
          </Group>
        </ApiForm>
      </Card>
    </Page>
  )
}
