import { Badge, Box, Button, Card, Group, Text, Textarea } from '@mantine/core'
import { useForm } from '@mantine/form'
import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query'
import { useParams } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Message, NewMessage, Thread } from '../../../src/contracts/messages.ts'
import { api, apiPath } from '../../kit/api.ts'
import { PersonAvatar } from '../../kit/avatar.tsx'
import { useDraft } from '../../kit/draft.ts'
import { ApiForm, required } from '../../kit/form.tsx'
import { TextLink } from '../../kit/links.tsx'
import { Page } from '../../kit/page.tsx'
import { ProfileLink } from '../../kit/profile-link.tsx'
import rows from '../../kit/rows.module.css'
import { QueryState } from '../../kit/states.tsx'
import { Time } from '../../kit/time.tsx'
import { toastError } from '../../kit/toast.ts'
import classes from '../site.module.css'
import { StatusBadge, THREADS_KEY } from './threads.tsx'

function MessageRow({ author, is_from_staff, text, created_at }: Message): ReactNode {
  const { t } = useTranslation('site')
  return (
    <li className={rows.row}>
      <Group gap="sm" wrap="nowrap" align="flex-start" w="100%">
        {author && <PersonAvatar person={author} />}
        <Box miw={0}>
          <Group gap="0 8px">
            <Text size="sm" fw={600} className={classes.text}>
              {author?.display_name}
            </Text>
            {is_from_staff && <Badge>{t('messages.staff')}</Badge>}
            <Text size="xs" c="dimmed">
              {author && (
                <>
                  <ProfileLink person={author} /> ·{' '}
                </>
              )}
              <Time value={created_at} />
            </Text>
          </Group>
          <Text size="sm" mt={4} className={classes.text}>
            {text}
          </Text>
        </Box>
      </Group>
    </li>
  )
}

function ReplyForm({ id, onSent }: { id: string; onSent(): Promise<void> }): ReactNode {
  const { t } = useTranslation('site')
  const [draft, setDraft, discard] = useDraft<NewMessage>(`staff-message:${id}`, { text: '' })
  const form = useForm({ initialValues: draft, onValuesChange: setDraft, validate: { text: required } })

  async function send(message: NewMessage): Promise<void> {
    await api.post(apiPath`/messages/${id}/replies`, message)
    form.setValues({ text: '' })
    discard()
    await onSent()
  }

  return (
    <ApiForm form={form} onSubmit={send}>
      <Textarea label={t('messages.reply')} rows={4} resize="vertical" {...form.getInputProps('text')} />
      <Group>
        <Button type="submit" loading={form.submitting}>
          {t('messages.send')}
        </Button>
      </Group>
    </ApiForm>
  )
}

function ThreadView({ thread: { id, subject, status, messages } }: { thread: Thread }): ReactNode {
  const { t } = useTranslation('site')
  const queries = useQueryClient()
  const refetch = (): Promise<void> => queries.invalidateQueries({ queryKey: THREADS_KEY })
  const isClosed = status === 'closed'
  const toggle = useMutation({
    mutationFn: () => api.patch(apiPath`/messages/${id}`, { is_closed: !isClosed }),
    onError: toastError,
    onSettled: refetch,
  })
  return (
    <Page
      title={subject}
      description={<StatusBadge status={status} />}
      tabs={
        <TextLink to="/messages" size="sm" mr="auto">
          {t('messages.all')}
        </TextLink>
      }
      actions={
        <Button variant="default" loading={toggle.isPending} onClick={() => toggle.mutate()}>
          {t(isClosed ? 'messages.reopen' : 'messages.close')}
        </Button>
      }
    >
      <Card>
        <ol className={`${rows.rows} ${rows.flush}`}>
          {messages.map((message) => (
            <MessageRow key={message.id} {...message} />
          ))}
        </ol>
      </Card>
      {!isClosed && (
        <Card>
          <ReplyForm key={id} id={id} onSent={refetch} />
        </Card>
      )}
    </Page>
  )
}

export function ThreadPage(): ReactNode {
  const { id } = useParams({ from: '/messages/$id' })
  const query = useQuery({ queryKey: [...THREADS_KEY, id], queryFn: () => api.get<Thread>(apiPath`/messages/${id}`) })
  return (
    <QueryState query={query} isPage>
      {(thread) => <ThreadView thread={thread} />}
    </QueryState>
  )
}
