import { Badge, Box, Card, Group, Table, Text } from '@mantine/core'
import { IconTrophy } from '@tabler/icons-react'
import { useNavigate } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Standing, RankingPage as Standings } from '../../../src/contracts/judge/ranking.ts'
import { PersonAvatar } from '../../kit/avatar.tsx'
import { ButtonLink, TextLink } from '../../kit/links.tsx'
import { Page } from '../../kit/page.tsx'
import { ListState, usePagedList } from '../../kit/paged-list.tsx'
import { useUser } from '../../kit/session.ts'
import { EmptyState } from '../../kit/states.tsx'
import { PersonSelect } from '../submissions/filter-fields.tsx'
import classes from '../table.module.css'
import own from './ranking.module.css'

function Row({ standing: { rank, user, solved_count } }: { standing: Standing }): ReactNode {
  const { t } = useTranslation('judge')
  const isMe = useUser().id === user.id
  return (
    <Table.Tr className={isMe ? own.pinned : undefined}>
      <Table.Td className={classes.number} fw={600}>
        {rank}
      </Table.Td>
      <Table.Td className={classes.name}>
        <Group gap="xs" wrap="nowrap">
          <PersonAvatar person={user} size={30} />
          <div>
            <TextLink
              to="/people/$username"
              params={{ username: user.username }}
              search={{ tab: 'solving' }}
              size="sm"
              fw={600}
              lineClamp={2}
            >
              {user.display_name || user.username}
            </TextLink>
            <Text size="xs" c="dimmed" lineClamp={1}>
              @{user.username}
            </Text>
          </div>
          {isMe && <Badge flex="none">{t('ranking.you')}</Badge>}
        </Group>
      </Table.Td>
      <Table.Td className={classes.number}>{solved_count}</Table.Td>
    </Table.Tr>
  )
}

export function RankingPage(): ReactNode {
  const { t } = useTranslation('judge')
  const navigate = useNavigate()
  const { username } = useUser()
  const list = usePagedList<Standing>(['judge', 'ranking'], '/ranking', { query: { limit: 50 }, staleTime: 0 })
  const me = (list.query.data?.pages.at(-1) as Standings | undefined)?.me
  const start = <ButtonLink to="/problems">{t('submissions.choose')}</ButtonLink>
  const empty = (
    <EmptyState icon={IconTrophy} title={t('ranking.none')} description={t('ranking.noneHint')} action={start} />
  )
  const mine = (
    <ButtonLink to="/people/$username" params={{ username }} search={{ tab: 'solving' }} variant="default">
      {t('ranking.mine')}
    </ButtonLink>
  )
  // Someone who moved between the readings of two pages is on both.
  const standings = [...new Map(list.items.map((standing) => [standing.user.id, standing])).values()]
  const isMeListed = standings.some(({ user }) => user.id === me?.user.id)
  return (
    <Page title={t('ranking.title')} description={t('ranking.hint')} actions={mine}>
      <Card style={{ overflow: 'visible' }}>
        <Box maw={{ xs: 260 }} mb="sm">
          <PersonSelect
            label={t('ranking.find')}
            placeholder={t('ranking.person')}
            onChange={(name) =>
              name && navigate({ to: '/people/$username', params: { username: name }, search: { tab: 'solving' } })
            }
          />
        </Box>
        <ListState list={list} empty={empty}>
          {() => (
            <Table className={classes.table}>
              <Table.Thead>
                <Table.Tr>
                  <Table.Th className={classes.number} w={48}>
                    {t('ranking.rank')}
                  </Table.Th>
                  <Table.Th>{t('ranking.person')}</Table.Th>
                  <Table.Th className={classes.number}>{t('ranking.solved')}</Table.Th>
                </Table.Tr>
              </Table.Thead>
              <Table.Tbody>
                {[...standings, ...(me && !isMeListed ? [me] : [])].map((standing) => (
                  <Row key={standing.user.id} standing={standing} />
                ))}
              </Table.Tbody>
            </Table>
          )}
        </ListState>
      </Card>
    </Page>
  )
}
