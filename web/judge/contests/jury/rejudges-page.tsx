import { Box, Text } from '@mantine/core'
import { IconRefresh } from '@tabler/icons-react'
import { type ReactNode, useEffect } from 'react'
import { useTranslation } from 'react-i18next'
import type { ContestRejudge } from '../../../../src/contracts/judge/contests/jury-rejudges.ts'
import { apiPath } from '../../../kit/api.ts'
import { TextLink } from '../../../kit/links.tsx'
import { ListState, usePagedList } from '../../../kit/paged-list.tsx'
import { ProfileLink } from '../../../kit/profile-link.tsx'
import rows from '../../../kit/rows.module.css'
import { Section } from '../../../kit/section.tsx'
import { EmptyState } from '../../../kit/states.tsx'
import { Time } from '../../../kit/time.tsx'
import classes from '../../table.module.css'
import { contestKey, useContest } from '../use-contest.tsx'
import { isUnderWay, PROGRESS_POLL_MS } from './queries.ts'
import { RejudgeRunsButton } from './rejudge-dialog.tsx'
import { Scope, Tally } from './rejudge-summary.tsx'

function Row({ rejudge }: { rejudge: ContestRejudge }): ReactNode {
  const { id } = useContest()
  return (
    <li className={rows.row}>
      <Box flex="1 1 260px" className={classes.name}>
        <TextLink to="/contests/$id/jury/rejudges/$rejudgeId" params={{ id, rejudgeId: rejudge.id }} size="sm" fw={600}>
          <Scope rejudge={rejudge} />
        </TextLink>
        <Text size="sm" lineClamp={2}>
          {rejudge.reason}
        </Text>
        <Text size="xs" c="dimmed">
          <Time value={rejudge.created_at} format="relative" />
          {rejudge.started_by && (
            <>
              {' '}
              · <ProfileLink person={rejudge.started_by} />
            </>
          )}
        </Text>
      </Box>
      <Tally rejudge={rejudge} />
    </li>
  )
}

export function JuryRejudgesPage(): ReactNode {
  const { t } = useTranslation(['contests', 'judge'])
  const { id, is_imported } = useContest()
  const list = usePagedList<ContestRejudge>(contestKey(id, 'rejudges'), apiPath`/contests/${id}/jury/rejudges`)
  const isBusy = list.items.some(isUnderWay)
  const { refetch } = list.query
  useEffect(() => {
    if (!isBusy) return
    const timer = setInterval(() => document.hidden || refetch({ cancelRefetch: false }), PROGRESS_POLL_MS)
    return () => clearInterval(timer)
  }, [isBusy, refetch])
  const hint = t(is_imported ? 'jury.rejudge.noSources' : 'jury.rejudge.noneHint')
  return (
    <Section
      title={t('judge:rejudge.list')}
      description={t('jury.rejudge.listHint')}
      action={<RejudgeRunsButton filter={{}} variant="filled" />}
    >
      <ListState
        list={list}
        empty={<EmptyState icon={IconRefresh} title={t('judge:rejudge.none')} description={hint} />}
      >
        {(rejudges) => (
          <ul className={rows.rows}>
            {rejudges.map((rejudge) => (
              <Row key={rejudge.id} rejudge={rejudge} />
            ))}
          </ul>
        )}
      </ListState>
    </Section>
  )
}
