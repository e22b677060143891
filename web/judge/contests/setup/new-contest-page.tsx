import { Button, Card, Group, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { useQueryClient } from '@tanstack/react-query'
import { useNavigate } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Contest } from '../../../../src/contracts/judge/contests/contests.ts'
import { api } from '../../../kit/api.ts'
import { useDraft } from '../../../kit/draft.ts'
import { ApiForm, required } from '../../../kit/form.tsx'
import { ButtonLink } from '../../../kit/links.tsx'
import { Page } from '../../../kit/page.tsx'
import { CONTESTS_KEY } from '../contest-key.ts'
import { EntryChoice, RulesChoice } from './choices.tsx'
import { type Schedule, toLocalInput, toTimes } from './schedule.ts'
import { ScheduleFields } from './schedule-fields.tsx'

type Values = Schedule & Pick<Contest, 'title' | 'rules' | 'entry'>

/** Tomorrow, on the hour. */
function usualValues(): Values {
  const start = new Date()
  start.setHours(start.getHours() + 24, 0, 0, 0)
  return {
    title: '',
    rules: 'icpc',
    entry: 'public',
    start: toLocalInput(start.getTime()),
    hours: 2,
    minutes: 0,
    freeze: 0,
  }
}

export function NewContestPage(): ReactNode {
  const { t } = useTranslation(['contests', 'shell'])
  const [navigate, queries] = [useNavigate(), useQueryClient()]
  const [draft, setDraft, discard] = useDraft('new-contest', usualValues())
  const form = useForm<Values>({ initialValues: draft, onValuesChange: setDraft, validate: { title: required } })

  async function create({ title, rules, entry, ...schedule }: Values): Promise<void> {
    const { id } = await api.post<Contest>('/contests', { title, rules, entry, ...toTimes(schedule) })
    discard()
    void queries.invalidateQueries({ queryKey: CONTESTS_KEY })
    await navigate({ to: '/contests/$id/settings', params: { id }, replace: true })
  }
  function setSchedule(change: Partial<Schedule>): void {
    form.setValues(change)
    form.clearErrors()
  }

  return (
    <Page title={t('setup.list.new')} description={t('setup.form.newHint')}>
      <Card>
        <ApiForm form={form} onSubmit={create}>
          <TextInput label={t('setup.form.title')} maxLength={200} autoFocus {...form.getInputProps('title')} />
          <ScheduleFields value={form.values} set={setSchedule} errors={form.errors} />
          <RulesChoice value={form.values.rules} onChange={(rules) => form.setFieldValue('rules', rules)} />
          <EntryChoice value={form.values.entry} onChange={(entry) => form.setFieldValue('entry', entry)} />
          <Group justify="flex-end" gap="xs">
            <ButtonLink to="/contests" variant="default" onClick={discard}>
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
