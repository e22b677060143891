import { Button, Grid, NativeSelect, Stack } from '@mantine/core'
import { useDocumentVisibility } from '@mantine/hooks'
import { IconMessages } from '@tabler/icons-react'
import { type ReactNode, useEffect, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Clarification, ProblemMark } from '../../../../src/contracts/judge/contests/desk.ts'
import { useAddressState } from '../../../kit/address-state.ts'
import { apiPath } from '../../../kit/api.ts'
import { showDialog } from '../../../kit/dialog.ts'
import { ListState, usePagedList } from '../../../kit/paged-list.tsx'
import rows from '../../../kit/rows.module.css'
import { Section } from '../../../kit/section.tsx'
import { EmptyState } from '../../../kit/states.tsx'
import { isStaff, useContest } from '../use-contest.tsx'
import { AnswerDialog } from './answer-dialog.tsx'
import { Message } from './message.tsx'
import { MessageForm, problemOptions } from './message-form.tsx'
import { deskKey, markRead, useDesk } from './use-desk.ts'

function AnswerButton({ message }: { message: Clarification }): ReactNode {
  const { t } = useTranslation('contests')
  const contest = useContest()
  const isAnswered = message.kind !== 'question'
  const { id, text } = (isAnswered ? message.question : message) ?? {}
  if (!id || !text || !isStaff(contest, 'judge') || contest.finalized_at) return null
  const open = (): void =>
    showDialog((close) => (
      <AnswerDialog contestId={contest.id} question={{ id, text }} isAnswered={isAnswered} onClose={close} />
    ))
  return (
    <Button size="xs" variant={isAnswered ? 'subtle' : 'filled'} onClick={open}>
      {t(isAnswered ? 'desk.answer.again' : 'desk.answer.open')}
    </Button>
  )
}

function Unanswered({ count }: { count: number }): ReactNode {
  const { t } = useTranslation('contests')
  const contest = useContest()
  const list = usePagedList<Clarification>(deskKey(contest.id), apiPath`/contests/${contest.id}/clarifications`, {
    query: { show: 'unanswered' },
  })
  return (
    <Section
      title={t('desk.unanswered', { number: count })}
      description={t(isStaff(contest, 'judge') ? 'desk.unansweredForJury' : 'desk.unansweredHint')}
    >
      <ListState list={list} empty={null}>
        {(questions) => (
          <ul className={rows.rows}>
            {questions.map((each) => (
              <Message key={each.id} message={each} action={<AnswerButton message={each} />} />
            ))}
          </ul>
        )}
      </ListState>
    </Section>
  )
}

/** Marks what is in view as read, and returns those that were unread at any time during this visit. */
function useReading(messages: Clarification[], isWhole: boolean): string[] {
  const { id } = useContest()
  const [newIds, setNewIds] = useState<string[]>([])
  const unseen = messages.filter((message) => message.is_unread && !newIds.includes(message.id))
  if (unseen.length > 0) setNewIds([...newIds, ...unseen.map((message) => message.id)])
  const isInView = useDocumentVisibility() === 'visible' && isWhole
  const newestId = messages[0]?.is_unread ? messages[0].id : undefined
  useEffect(() => {
    // After a failure they stay unread, which is safe.
    if (isInView && newestId) markRead(id, newestId).catch(() => {})
  }, [id, isInView, newestId])
  return newIds
}

function Messages({ problems }: { problems: ProblemMark[] }): ReactNode {
  const { t } = useTranslation('contests')
  const { id } = useContest()
  const [problemId, setProblemId] = useAddressState('problem')
  const list = usePagedList<Clarification>(deskKey(id), apiPath`/contests/${id}/clarifications`, {
    query: { problem_id: problemId },
  })
  const newIds = useReading(list.items, problemId === '')
  const filter = problems.length > 0 && (
    <NativeSelect
      size="xs"
      maw={220}
      aria-label={t('desk.filter')}
      data={[{ value: '', label: t('desk.allSubjects') }, ...problemOptions(problems)]}
      value={problemId}
      onChange={(event) => setProblemId(event.currentTarget.value)}
    />
  )
  return (
    <Section title={t('desk.messages')} description={t('desk.messagesHint')} action={filter}>
      <ListState
        list={list}
        empty={<EmptyState icon={IconMessages} title={t('desk.none')} description={t('desk.noneHint')} />}
      >
        {(messages) => (
          <ul className={rows.rows}>
            {messages.map((each) => (
              <Message
                key={each.id}
                message={each}
                isNew={newIds.includes(each.id)}
                action={<AnswerButton message={each} />}
              />
            ))}
          </ul>
        )}
      </ListState>
    </Section>
  )
}

export function ClarificationsTab(): ReactNode {
  const contest = useContest()
  const { unanswered_count = 0, may_ask = false, problems = [] } = useDesk().data ?? {}
  const form = isStaff(contest, 'judge') ? !contest.finalized_at && 'announce' : may_ask && 'ask'
  return (
    <Grid>
      <Grid.Col span={{ base: 12, md: form ? 8 : 12 }}>
        <Stack>
          {unanswered_count > 0 && <Unanswered count={unanswered_count} />}
          <Messages problems={problems} />
        </Stack>
      </Grid.Col>
      {form && (
        <Grid.Col span={{ base: 12, md: 4 }}>
          <MessageForm key={form} kind={form} problems={problems} />
        </Grid.Col>
      )}
    </Grid>
  )
}
