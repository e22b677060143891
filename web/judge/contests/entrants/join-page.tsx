import { Card, Text } from '@mantine/core'
import { IconLinkOff } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { Navigate, useLocation, useNavigate, useParams } from '@tanstack/react-router'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { InvitedContest } from '../../../../src/contracts/judge/contests/entrants.ts'
import { ApiError, api, apiPath } from '../../../kit/api.ts'
import { Page } from '../../../kit/page.tsx'
import { queryClient } from '../../../kit/query-client.ts'
import { EmptyState, QueryState } from '../../../kit/states.tsx'
import { Time } from '../../../kit/time.tsx'
import { wholeContestKey } from '../use-contest.tsx'
import { EntryForm } from './entry-form.tsx'

/** Where an invitation link leads. The contest itself may still be hidden from the reader. */
export function JoinPage(): ReactNode {
  const { t } = useTranslation('contests')
  const { id } = useParams({ from: '/contests/$id/join' })
  const location = useLocation()
  // The location moves on while the next page loads.
  const [code, setCode] = useState(location.hash)
  if (location.pathname.endsWith('/join') && location.hash !== code) setCode(location.hash)
  const navigate = useNavigate()
  const query = useQuery({
    queryKey: ['judge', 'invitation', id, code],
    queryFn: () => api.post<InvitedContest>(apiPath`/contests/${id}/invitation-link/preview`, { code }),
    enabled: code !== '',
    gcTime: 0,
  })
  const overview = { to: '/contests/$id', params: { id }, replace: true } as const

  async function onEntered(): Promise<void> {
    queryClient.removeQueries({ queryKey: wholeContestKey(id) })
    await navigate(overview)
  }

  if (code === '' || (query.error instanceof ApiError && [404, 422].includes(query.error.status))) {
    return (
      <EmptyState
        isPage
        icon={IconLinkOff}
        title={t('entrants.join.invalid')}
        description={t('entrants.join.invalidHint')}
      />
    )
  }
  return (
    <QueryState query={query}>
      {({ title, starts_at, ends_at, has_access, has_ended, max_team_size }) =>
        has_access ? (
          <Navigate {...overview} />
        ) : (
          <Page
            title={title}
            description={
              <>
                <Time value={starts_at} /> – <Time value={ends_at} />
              </>
            }
          >
            <Card>
              <Text mb={has_ended ? 0 : 'md'}>{t(has_ended ? 'errors.entry_closed' : 'entrants.join.invited')}</Text>
              {!has_ended && (
                <EntryForm contestId={id} hasTeams={max_team_size > 1} invitationCode={code} onEntered={onEntered} />
              )}
            </Card>
          </Page>
        )
      }
    </QueryState>
  )
}
