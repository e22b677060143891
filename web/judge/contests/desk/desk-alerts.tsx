import { Box, Button, Group, Text } from '@mantine/core'
import { IconSpeakerphone } from '@tabler/icons-react'
import { useMutation } from '@tanstack/react-query'
import { useLocation } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { ButtonLink } from '../../../kit/links.tsx'
import { toastError } from '../../../kit/toast.ts'
import { useContest } from '../use-contest.tsx'
import classes from './desk.module.css'
import { markRead, useDesk, useDeskCount } from './use-desk.ts'

function Banner({ count }: { count: number }): ReactNode {
  const { t } = useTranslation('contests')
  const { id } = useContest()
  const message = useDesk().data?.newest_unread
  const dismiss = useMutation({ mutationFn: (messageId: string) => markRead(id, messageId), onError: toastError })
  const subject = message?.problem && t('desk.problem', { label: message.problem.label })
  return (
    <div className={classes.banner}>
      <IconSpeakerphone size={20} aria-hidden />
      <Box flex={message ? '1 1 220px' : '1 1 100px'} miw={0}>
        <Text size="sm" fw={600}>
          {message
            ? [t('desk.alert.unread', { count }), subject].filter(Boolean).join(' · ')
            : t('desk.alert.unanswered', { count })}
        </Text>
        {message?.question && (
          <Text size="sm" truncate>
            {t('desk.alert.asked', { question: message.question.text })}
          </Text>
        )}
        {message && (
          <Text size="sm" lineClamp={2} className={classes.text}>
            {message.text}
          </Text>
        )}
      </Box>
      <Group gap="xs">
        <ButtonLink to="/contests/$id/clarifications" params={{ id }} size="xs">
          {t(message ? 'desk.alert.open' : 'desk.alert.answer')}
        </ButtonLink>
        {/* With several unread, it would also dismiss those that are not shown. */}
        {message && count === 1 && (
          <Button variant="default" size="xs" loading={dismiss.isPending} onClick={() => dismiss.mutate(message.id)}>
            {t('desk.alert.dismiss')}
          </Button>
        )}
      </Group>
    </div>
  )
}

/** Stays until it is read, and never takes the focus from someone who is typing. */
export function DeskAlerts(): ReactNode {
  const count = useDeskCount()
  const isAtDesk = /\/clarifications\/?$/.test(useLocation().pathname)
  const { finalized_at, my_role } = useContest()
  const isWanted = count > 0 && !isAtDesk && !(my_role && finalized_at)
  return (
    <div aria-live="polite" className={classes.alerts}>
      {isWanted && <Banner count={count} />}
    </div>
  )
}
