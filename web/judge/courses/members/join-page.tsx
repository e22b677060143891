import { Button, Card, Group, NativeSelect, Text, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { useQuery } from '@tanstack/react-query'
import { Navigate, useLocation, useNavigate } from '@tanstack/react-router'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { JoinPreview } from '../../../../src/contracts/judge/courses/members.ts'
import { api } from '../../../kit/api.ts'
import { errorText } from '../../../kit/error-text.ts'
import { ApiForm, required } from '../../../kit/form.tsx'
import { ButtonLink } from '../../../kit/links.tsx'
import { Page } from '../../../kit/page.tsx'
import { Section } from '../../../kit/section.tsx'
import { forgetCourse } from '../setup/save.ts'

function Offer({
  code,
  course: { id, title, term, teachers, classes },
}: {
  code: string
  course: JoinPreview
}): ReactNode {
  const { t } = useTranslation(['courses', 'shell'])
  const navigate = useNavigate()
  const form = useForm({
    initialValues: { class_id: '' },
    validate: { class_id: (chosen) => (classes.length > 0 ? required(chosen) : null) },
  })
  async function join({ class_id }: typeof form.values): Promise<void> {
    await api.post('/courses/join', { code, class_id: class_id || null })
    forgetCourse(id)
    await navigate({ to: '/courses/$id', params: { id }, replace: true })
  }
  const choices = [
    { value: '', label: t('members.join.choose') },
    ...classes.map(({ id, name }) => ({ value: id, label: name })),
  ]
  return (
    <Section
      title={title}
      description={[term, t('members.join.taughtBy', { names: teachers.join(', ') })].filter(Boolean).join(' · ')}
    >
      <ApiForm form={form} onSubmit={join}>
        {classes.length > 0 && (
          <NativeSelect
            label={t('setup.facts.class')}
            description={t('members.join.classHint')}
            data={choices}
            {...form.getInputProps('class_id')}
          />
        )}
        <Text size="sm">{t('members.join.privacy')}</Text>
        <Group justify="flex-end" gap="xs">
          <ButtonLink to="/courses" activeOptions={{ exact: true }} variant="default">
            {t('shell:cancel')}
          </ButtonLink>
          <Button type="submit" loading={form.submitting}>
            {t('members.join.submit')}
          </Button>
        </Group>
      </ApiForm>
    </Section>
  )
}

/** Where a join link leads. It shows the course first, so that following a link joins nothing. */
function Joining({ linked }: { linked: string }): ReactNode {
  const { t } = useTranslation('courses')
  const [code, setCode] = useState(linked)
  const form = useForm({ initialValues: { code: linked }, validate: { code: required } })
  const query = useQuery({
    queryKey: ['judge', 'join', code],
    queryFn: () => api.post<JoinPreview>('/courses/join/preview', { code }),
    ...{ enabled: code !== '', gcTime: 0, retry: false, refetchOnWindowFocus: false },
  })
  if (query.data?.is_member) return <Navigate to="/courses/$id" params={{ id: query.data.id }} replace />
  if (query.data) return <Offer code={code} course={query.data} />
  const input = form.getInputProps('code')
  return (
    <Card>
      <ApiForm form={form} onSubmit={async (typed) => (typed.code === code ? query.refetch() : setCode(typed.code))}>
        <TextInput
          {...input}
          label={t('members.code.title')}
          description={t('members.join.codeHint')}
          error={input.error ?? (query.error && form.values.code === code && errorText(query.error))}
          {...{ maxLength: 100, autoFocus: true, autoComplete: 'off', autoCapitalize: 'characters', spellCheck: false }}
        />
        <Group justify="flex-end">
          <Button type="submit" loading={query.isFetching}>
            {t('members.join.find')}
          </Button>
        </Group>
      </ApiForm>
    </Card>
  )
}

export function JoinPage(): ReactNode {
  const { t } = useTranslation('courses')
  const { pathname, hash } = useLocation()
  // The location moves on while the next page loads.
  const [linked, setLinked] = useState(hash)
  if (pathname.endsWith('/join') && hash !== linked) setLinked(hash)
  return (
    <Page title={t('members.join.title')}>
      <Joining key={linked} linked={linked} />
    </Page>
  )
}
