import { Badge, Box, Card, Text } from '@mantine/core'
import { IconMessages } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { ThreadStatus, ThreadSummary } from '../../../src/contracts/messages.ts'
import { TextLink } from '../../kit/links.tsx'
import { ListState, type PagedList } from '../../kit/paged-list.tsx'
import rows from '../../kit/rows.module.css'
import { useUser } from '../../kit/session.ts'
import { EmptyState } from '../../kit/states.tsx'
import { Time } from '../../kit/time.tsx'
import { INBOX_KEY } from '../bell.tsx'
import classes from '../site.module.css'

/** Under the inbox's key, so that the notification of a message also brings the message. */
export const THREADS_KEY = [...INBOX_KEY, 'threads']

const COLORS = { waiting: 'yellow', answered: 'green', closed: 'gray' }

export function StatusBadge({ status }: { status: ThreadStatus }): ReactNode {
  const { t } = useTranslation('site')
  return (
    <Badge color={COLORS[status]} flex="none">
      {t(`messages.statuses.${status}`)}
    </Badge>
  )
}

export function ThreadList({ list, emptyHint }: { list: PagedList<ThreadSummary>; emptyHint: string }): ReactNode {
  const { t } = useTranslation('site')
  const user = useUser()
  return (
    <Card>
      <ListState
        list={list}
        empty={<EmptyState icon={IconMessages} title={t('messages.none')} description={emptyHint} />}
      >
        {(threads) => (
          <ul className={`${rows.rows} ${rows.flush}`}>
            {threads.map(({ id, subject, status, person, last_message_at }) => (
              <li key={id} className={rows.row}>
                <Box flex="1 1 200px" className={classes.text}>
                  <TextLink to="/messages/$id" params={{ id }} size="sm" fw={600} display="block">
                    {subject}
                  </TextLink>
                  <Text size="xs" c="dimmed">
                    {person && person.id !== user.id && `${person.display_name} (@${person.username}) · `}
                    <Time value={last_message_at} format="relative" />
                  </Text>
                </Box>
                <StatusBadge status={status} />
              </li>
            ))}
          </ul>
        )}
      </ListState>
    </Card>
  )
}
