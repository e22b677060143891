import { Button, Group, SegmentedControl, Textarea, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { useQueryClient } from '@tanstack/react-query'
import { useNavigate } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { NewThread, Thread, ThreadSummary } from '../../../src/contracts/messages.ts'
import { useAddressChoice } from '../../kit/address-state.ts'
import { api } from '../../kit/api.ts'
import { useDraft } from '../../kit/draft.ts'
import { ApiForm, required } from '../../kit/form.tsx'
import { Page } from '../../kit/page.tsx'
import { usePagedList } from '../../kit/paged-list.tsx'
import { Section } from '../../kit/section.tsx'
import { useSession } from '../../kit/session.ts'
import { THREADS_KEY, ThreadList } from './threads.tsx'

const STATUSES = ['waiting', 'answered', 'closed'] as const

function NewThreadForm(): ReactNode {
  const { t } = useTranslation('site')
  const navigate = useNavigate()
  const queries = useQueryClient()
  const [draft, setDraft, discard] = useDraft<NewThread>('staff-message', { subject: '', text: '' })
  const form = useForm({
    initialValues: draft,
    onValuesChange: setDraft,
    validate: { subject: required, text: required },
  })

  async function send(values: NewThread): Promise<void> {
    const { id } = await api.post<Thread>('/messages', values)
    discard()
    await navigate({ to: '/messages/$id', params: { id } })
    await queries.invalidateQueries({ queryKey: THREADS_KEY, refetchType: 'none' })
  }

  return (
    <Section title={t('messages.new')} description={t('messages.newHint')}>
      <ApiForm form={form} onSubmit={send}>
        <TextInput label={t('messages.subject')} {...form.getInputProps('subject')} />
        <Textarea label={t('messages.text')} rows={5} resize="vertical" {...form.getInputProps('text')} />
        <Group>
          <Button type="submit" loading={form.submitting}>
            {t('messages.send')}
          </Button>
        </Group>
      </ApiForm>
    </Section>
  )
}

function OwnThreads(): ReactNode {
  const { t } = useTranslation(['site', 'shell'])
  const list = usePagedList<ThreadSummary>(THREADS_KEY, '/messages')
  return (
    <Page title={t('shell:messages')}>
      <NewThreadForm />
      <ThreadList list={list} emptyHint={t('messages.noneHint')} />
    </Page>
  )
}

function AllThreads(): ReactNode {
  const { t } = useTranslation(['site', 'shell'])
  const [status, setStatus] = useAddressChoice('status', STATUSES)
  const list = usePagedList<ThreadSummary>(THREADS_KEY, '/admin/messages', { query: { status } })
  const choices = STATUSES.map((value) => ({ value, label: t(`messages.statuses.${value}`) }))
  return (
    <Page
      title={t('shell:messages')}
      description={t('messages.adminHint')}
      actions={<SegmentedControl aria-label={t('queue.status')} data={choices} value={status} onChange={setStatus} />}
    >
      <ThreadList list={list} emptyHint={t('messages.noneHintAdmin')} />
    </Page>
  )
}

export function MessagesPage(): ReactNode {
  return useSession().can('admin') ? <AllThreads /> : <OwnThreads />
}
