import { Badge, Box, Button, Text } from '@mantine/core'
import { useQuery, useQueryClient } from '@tanstack/react-query'
import { type ReactNode, useEffect } from 'react'
import { useTranslation } from 'react-i18next'
import type { SafetyOverview, Sweep } from '../../../src/contracts/links/safety.ts'
import { api } from '../../kit/api.ts'
import rows from '../../kit/rows.module.css'
import { Section } from '../../kit/section.tsx'
import { QueryState } from '../../kit/states.tsx'
import { Time } from '../../kit/time.tsx'
import { toastError } from '../../kit/toast.ts'
import { SAFETY_KEY, SAFETY_PATH, useOrders } from './queries.ts'
import classes from './safety.module.css'

const WHILE_SWEEPING_MS = 1000
const WHILE_IDLE_MS = 30_000
const COLORS = { on: 'teal', off: 'gray', failing: 'red', running: 'blue', done: 'gray' }

function Row({ name, state, children }: { name: string; state: keyof typeof COLORS; children: ReactNode }): ReactNode {
  const { t } = useTranslation('links')
  return (
    <li className={rows.row}>
      <Box flex="1 1 180px" className={classes.text}>
        <Text fw={600} size="sm">
          {name}
        </Text>
        <Text size="xs" c="dimmed">
          {children}
        </Text>
      </Box>
      <Badge color={COLORS[state]}>{t(`safety.checks.states.${state}`)}</Badge>
    </li>
  )
}

function SweepRow({ scope, action, label, checked, changed, started_at, finished_at }: Sweep): ReactNode {
  const { t } = useTranslation('links')
  const name = scope === 'all' ? t('safety.sweeps.rescan') : t(`safety.sweeps.${scope}.${action}`, { label })
  return (
    <Row name={name} state={finished_at ? 'done' : 'running'}>
      {t(`safety.sweeps.counts.${action}`, { checked, changed })} · <Time value={started_at} format="relative" />
    </Row>
  )
}

function CheckList({ safe_browsing: google, block_lists, sweeps }: SafetyOverview): ReactNode {
  const { t } = useTranslation('links')
  return (
    <ul className={rows.rows}>
      <Row name="Google Safe Browsing" state={google ? (google.error ? 'failing' : 'on') : 'off'}>
        {t(`safety.checks.google.${google?.when_down ?? 'off'}`)} {google?.error}
      </Row>
      {block_lists.length === 0 && (
        <Row name={t('safety.checks.lists')} state="off">
          {t('safety.checks.noLists')}
        </Row>
      )}
      {block_lists.map(({ path, entries, skipped_lines, error }) => (
        <Row key={path} name={path} state={error ? 'failing' : 'on'}>
          {t('safety.checks.listed', { entries, skipped: skipped_lines })} {error}
        </Row>
      ))}
      {sweeps.map((sweep) => (
        <SweepRow key={sweep.id} {...sweep} />
      ))}
    </ul>
  )
}

export function Checks(): ReactNode {
  const { t } = useTranslation('links')
  const queries = useQueryClient()
  const { finish } = useOrders()
  const query = useQuery({
    queryKey: SAFETY_KEY,
    queryFn: () => api.get<SafetyOverview>(SAFETY_PATH),
    refetchInterval: ({ state }) =>
      state.data?.sweeps.some((each) => !each.finished_at) ? WHILE_SWEEPING_MS : WHILE_IDLE_MS,
  })
  const progress = query.data?.sweeps.map(({ id, changed }) => `${id} ${changed}`).join()
  useEffect(() => {
    if (progress) void queries.invalidateQueries({ queryKey: [...SAFETY_KEY, 'links'] })
  }, [progress, queries])

  const rescan = (
    <Button
      variant="default"
      onClick={() => finish(api.post(`${SAFETY_PATH}/rescan`), t('safety.started')).catch(toastError)}
    >
      {t('safety.checks.rescan')}
    </Button>
  )
  const description = query.data ? t('safety.checks.description', { count: query.data.rescan_hours }) : ''
  return (
    <Section title={t('safety.checks.title')} description={description} action={rescan}>
      <QueryState query={query}>{(overview) => <CheckList {...overview} />}</QueryState>
    </Section>
  )
}
