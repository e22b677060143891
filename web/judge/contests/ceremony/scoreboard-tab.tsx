import { Button, Card, Group, Pagination, SegmentedControl, Stack, Text } from '@mantine/core'
import { IconDownload, IconPresentation, IconSearch, IconTrophy } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Scoreboard } from '../../../../src/contracts/judge/contests/scoreboard.ts'
import { useAddressChoice, useAddressSearch, useAddressState } from '../../../kit/address-state.ts'
import { API_ROOT, api, apiPath } from '../../../kit/api.ts'
import { ButtonLink } from '../../../kit/links.tsx'
import { SearchInput } from '../../../kit/search-input.tsx'
import { EmptyState, QueryState } from '../../../kit/states.tsx'
import { contestKey, isStaff, useContest } from '../use-contest.tsx'
import { BoardNotice } from './board-notice.tsx'
import { GroupSelect } from './group-select.tsx'
import { Legend } from './legend.tsx'
import { medalAt } from './medals.ts'
import { ScoreTable } from './score-table.tsx'

const PAGE_ROWS = 50
const VIEWS = ['public', 'jury'] as const

function NoRows({ isSearch }: { isSearch: boolean }): ReactNode {
  const { t } = useTranslation('contests')
  const state = isSearch ? 'noMatch' : 'empty'
  return (
    <Card>
      <EmptyState
        icon={isSearch ? IconSearch : IconTrophy}
        title={t(`ceremony.board.${state}`)}
        description={t(`ceremony.board.${state}Hint`)}
      />
    </Card>
  )
}

function Pages({ page, total, onChange }: { page: number; total: number; onChange(page: number): void }): ReactNode {
  const { t } = useTranslation('contests')
  const to = Math.min(page * PAGE_ROWS, total)
  if (total <= PAGE_ROWS && page === 1) return null
  return (
    <Group component="nav" aria-label={t('ceremony.board.pages')} justify="space-between" gap="xs">
      <Text size="sm" c="dimmed">
        {t('ceremony.board.range', { from: Math.min((page - 1) * PAGE_ROWS + 1, to), to, total })}
      </Text>
      <Pagination
        gap={4}
        value={page}
        total={Math.ceil(total / PAGE_ROWS)}
        onChange={onChange}
        getItemProps={(number) => ({ 'aria-label': t('ceremony.board.page', { number }) })}
        getControlProps={(control) => ({
          'aria-label': t(control === 'next' ? 'ceremony.board.nextPage' : 'ceremony.board.previousPage'),
        })}
      />
    </Group>
  )
}

export function ScoreboardTab(): ReactNode {
  const { t } = useTranslation('contests')
  const contest = useContest()
  const isJury = isStaff(contest, 'judge')
  const search = useAddressSearch()
  const [groupId, setGroupId] = useAddressState('group')
  const [askedView, setView] = useAddressChoice('view', VIEWS)
  const view = isJury ? askedView : 'public'
  const subject = { view, ...(groupId && { group_id: groupId }) }
  const listing = JSON.stringify([groupId, search.q])
  const [turned, setTurned] = useState({ listing, page: 1 })
  const page = turned.listing === listing ? turned.page : 1
  const path = apiPath`/contests/${contest.id}/scoreboard`
  const filters = { ...subject, q: search.q || undefined, limit: PAGE_ROWS, cursor: (page - 1) * PAGE_ROWS }
  const viewKey = [...contestKey(contest.id, 'scoreboard'), 'page', view]
  const query = useQuery<Scoreboard>({
    queryKey: [...viewKey, filters],
    queryFn: ({ signal }) => api.get<Scoreboard>(path, { query: filters, signal }),
    // The jury's rows never stand in for the public's.
    placeholderData: (data, before) => (before?.queryKey.includes(view) ? data : undefined),
  })

  function turnTo(next: number): void {
    setTurned({ listing, page: next })
    window.scrollTo({ top: 0 })
  }

  return (
    <Stack gap="sm">
      <Group gap="xs">
        <SearchInput
          label={t('ceremony.board.search')}
          value={search.text}
          onChange={search.setText}
          flex="1 1 140px"
        />
        <GroupSelect groups={query.data?.groups ?? []} value={groupId} onChange={setGroupId} />
        {isJury && (
          <SegmentedControl
            aria-label={t('ceremony.board.view')}
            data={VIEWS.map((value) => ({ value, label: t(`ceremony.board.views.${value}`) }))}
            value={view}
            onChange={setView}
          />
        )}
        <Group gap="xs">
          <ButtonLink
            visibleFrom="xs"
            to="/contests/$id/projector"
            params={{ id: contest.id }}
            search={groupId ? { group: groupId } : {}}
            variant="default"
            leftSection={<IconPresentation size={16} aria-hidden />}
          >
            {t('ceremony.projector.title')}
          </ButtonLink>
          <Button
            component="a"
            href={`${API_ROOT}${path}.csv?${new URLSearchParams(subject)}`}
            download
            variant="default"
            aria-label={t('ceremony.board.csv')}
            leftSection={<IconDownload size={16} aria-hidden />}
          >
            CSV
          </Button>
        </Group>
      </Group>
      <BoardNotice contest={contest} view={view} />
      <QueryState query={query}>
        {({ items, me, usernames, problems, total_count, is_frozen }) => {
          const hasMedals = contest.phase === 'ended' && !is_frozen && !groupId
          const isWhole = !search.q && !query.isPlaceholderData && items.length === total_count
          return (
            <>
              {items.length === 0 ? (
                <NoRows isSearch={search.q !== ''} />
              ) : (
                <ScoreTable
                  label={t('ceremony.board.title')}
                  rules={contest.rules}
                  problems={problems}
                  rows={items}
                  pinned={me && !items.some(({ id }) => id === me.id) ? me : undefined}
                  hasSummary={isWhole && problems.length > 0}
                  juryOf={view === 'jury' ? contest.id : undefined}
                  marksOf={(row) => ({
                    username: usernames[row.id],
                    mark: row.id === me?.id ? 'own' : undefined,
                    medal: hasMedals ? medalAt(contest.medals, row) : undefined,
                  })}
                />
              )}
              <Pages page={page} total={total_count} onChange={turnTo} />
              {items.length > 0 && problems.length > 0 && <Legend rules={contest.rules} />}
            </>
          )
        }}
      </QueryState>
    </Stack>
  )
}
