import { Badge, Box, Card, Checkbox, Group, SegmentedControl, Text } from '@mantine/core'
import { IconFlag, IconPlus } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { ContestSummary } from '../../../../src/contracts/judge/contests/contests.ts'
import { useAddressChoice, useAddressSearch, useAddressState } from '../../../kit/address-state.ts'
import { useLanguage } from '../../../kit/i18n.ts'
import { ButtonLink, TextLink } from '../../../kit/links.tsx'
import { Page } from '../../../kit/page.tsx'
import { ListState, usePagedList } from '../../../kit/paged-list.tsx'
import rows from '../../../kit/rows.module.css'
import { SearchInput } from '../../../kit/search-input.tsx'
import { useSession } from '../../../kit/session.ts'
import { EmptyState } from '../../../kit/states.tsx'
import { Time } from '../../../kit/time.tsx'
import { ImportContestButton } from '../clics/import-contest.tsx'
import { CONTESTS_KEY } from '../contest-key.ts'
import { formatLength, MINUTE_MS } from './durations.ts'
import { PhaseBadges } from './phase-badges.tsx'
import classes from './setup.module.css'

const PHASES = ['all', 'running', 'upcoming', 'ended'] as const

function ContestRow({ contest }: { contest: ContestSummary }): ReactNode {
  const { t } = useTranslation('contests')
  const { id, title, starts_at, ends_at, rules, entry, my_role, my_entrant } = contest
  const length = formatLength(Date.parse(ends_at) - Date.parse(starts_at), useLanguage())
  return (
    <li className={rows.row}>
      <Box flex="1 1 280px" miw={0}>
        <TextLink to="/contests/$id" params={{ id }} fw={600} className={classes.wrapped}>
          {title}
        </TextLink>
        <Text size="sm" c="dimmed" style={{ wordBreak: 'keep-all' }}>
          <Time value={starts_at} /> · {length} · {t(`setup.rules.${rules}`)} · {t(`setup.entries.${entry}`)}
        </Text>
      </Box>
      <Group gap={6}>
        {(my_role || my_entrant) && <Badge>{my_role ? t(`setup.roles.${my_role}`) : t('setup.list.entered')}</Badge>}
        <PhaseBadges contest={contest} />
      </Group>
    </li>
  )
}

export function ContestsPage(): ReactNode {
  const { t } = useTranslation(['contests', 'judge'])
  const { user, can } = useSession()
  const [phase, setPhase] = useAddressChoice('phase', PHASES)
  const [whose, setWhose] = useAddressState('whose')
  const search = useAddressSearch()
  const isMine = user !== null && whose === 'mine'
  const query = {
    phase: phase === 'all' ? undefined : phase,
    q: search.q || undefined,
    mine: isMine ? 'true' : undefined,
  }
  const list = usePagedList<ContestSummary>(CONTESTS_KEY, '/contests', { query, refetchInterval: MINUTE_MS })
  const empty = Object.values(query).some(Boolean) ? (
    <EmptyState icon={IconFlag} title={t('setup.list.noMatch')} description={t('setup.list.noMatchHint')} />
  ) : (
    <EmptyState
      icon={IconFlag}
      title={t('setup.list.none')}
      description={t(can('setter') ? 'setup.list.noneToMake' : 'setup.list.noneToWait')}
    />
  )
  const actions = can('setter') && (
    <>
      <ImportContestButton />
      <ButtonLink to="/contests/new" leftSection={<IconPlus size={16} aria-hidden />}>
        {t('setup.list.new')}
      </ButtonLink>
    </>
  )
  const phases = PHASES.map((value) => ({
    value,
    label: value === 'all' ? t('setup.list.all') : t(`setup.phases.${value}`),
  }))
  return (
    <Page title={t('judge:nav.contests')} actions={actions}>
      <Group gap="sm">
        <SegmentedControl aria-label={t('setup.list.phase')} data={phases} value={phase} onChange={setPhase} />
        <SearchInput flex="1 1 180px" label={t('setup.list.search')} value={search.text} onChange={search.setText} />
        {user && (
          <Checkbox label={t('setup.list.mine')} checked={isMine} onChange={() => setWhose(isMine ? '' : 'mine')} />
        )}
      </Group>
      <Card>
        <ListState list={list} empty={empty}>
          {(items) => (
            <ul className={`${rows.rows} ${rows.flush}`}>
              {items.map((contest) => (
                <ContestRow key={contest.id} contest={contest} />
              ))}
            </ul>
          )}
        </ListState>
      </Card>
      {user && !can('setter') && (
        <Text size="sm" c="dimmed">
          {t('setup.list.howToHold')}
        </Text>
      )}
    </Page>
  )
}
