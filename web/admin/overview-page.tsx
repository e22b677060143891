import { Card, SimpleGrid, Stack, Text, Title } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { Link } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { AuditEntry } from '../../src/contracts/audit.ts'
import type { Page as ListPage } from '../../src/contracts/common.ts'
import { api } from '../kit/api.ts'
import { errorText } from '../kit/error-text.ts'
import { findText } from '../kit/i18n.ts'
import { ButtonLink } from '../kit/links.tsx'
import { Page } from '../kit/page.tsx'
import { Section } from '../kit/section.tsx'
import { useSite } from '../kit/site.ts'
import { QueryState } from '../kit/states.tsx'
import { AuditEntries } from '../site/audit-entries.tsx'
import { WithModuleTexts } from '../site/module-texts.tsx'
import classes from './admin.module.css'
import { Findings, needsAttention, useHealth } from './health-parts.tsx'
import { ServerSettings } from './server-settings.tsx'

const COUNTED_UP_TO = 50

const WAITING = [
  { label: 'reports', to: '/admin/reports', path: '/admin/reports', query: { status: 'open' } },
  { label: 'messages', to: '/messages', path: '/admin/messages', query: { status: 'waiting' } },
  { label: 'dead', to: '/admin/jobs', path: '/admin/jobs/dead', query: {} },
] as const

function Tile({ label, to, path, query }: (typeof WAITING)[number]): ReactNode {
  const { t } = useTranslation('admin')
  const { data, error } = useQuery({
    queryKey: ['admin-waiting', path],
    queryFn: ({ signal }) => api.get<ListPage<unknown>>(path, { query: { ...query, limit: COUNTED_UP_TO }, signal }),
    staleTime: 0,
  })
  return (
    <Card component={Link} to={to} className={classes.tile} p={{ base: 'xs', sm: 'md' }}>
      <Text fz={28} fw={700} lh={1.2} c={data?.items.length ? undefined : 'dimmed'}>
        {data ? `${data.items.length}${data.next_cursor ? '+' : ''}` : '–'}
      </Text>
      <Text fz={{ base: 'xs', sm: 'sm' }} className="by-phrase">
        {t(`overview.waiting.${label}`)}
      </Text>
      {error && (
        <Text size="xs" c="red">
          {errorText(error)}
        </Text>
      )}
    </Card>
  )
}

function HealthSummary(): ReactNode {
  const { t } = useTranslation('admin')
  const query = useHealth()
  const open = (
    <ButtonLink to="/admin/health" variant="default" size="xs">
      {t('overview.allChecks')}
    </ButtonLink>
  )
  return (
    <Section title={t('places.health')} description={t('overview.healthHint')} action={open}>
      <QueryState query={query}>
        {({ parts }) => (
          <Stack gap="sm">
            {query.error && (
              <Text size="sm" c="red">
                {errorText(query.error)}
              </Text>
            )}
            {!query.error && !parts.some(needsAttention) && <Text size="sm">{t('overview.healthy')}</Text>}
            {parts.filter(needsAttention).map(({ name, findings }) => (
              <div key={name}>
                <Title order={3} mb={4}>
                  {t(`health.parts.${name}`)}
                </Title>
                <Findings findings={findings.filter(needsAttention)} />
              </div>
            ))}
          </Stack>
        )}
      </QueryState>
    </Section>
  )
}

function LatestDeeds(): ReactNode {
  const { t } = useTranslation(['admin', 'site'])
  const query = useQuery({
    queryKey: ['audit', 'latest'],
    queryFn: ({ signal }) => api.get<ListPage<AuditEntry>>('/admin/audit', { query: { limit: 6 }, signal }),
    staleTime: 0,
  })
  const open = (
    <ButtonLink to="/admin/audit" variant="default" size="xs">
      {t('overview.wholeLog')}
    </ButtonLink>
  )
  return (
    <Section title={t('overview.latest')} description={t('overview.latestHint')} action={open}>
      <WithModuleTexts>
        {() => (
          <QueryState query={query}>
            {({ items }) =>
              items.length > 0 ? <AuditEntries entries={items} /> : <Text size="sm">{t('site:log.none')}</Text>
            }
          </QueryState>
        )}
      </WithModuleTexts>
    </Section>
  )
}

export function OverviewPage(): ReactNode {
  const { t } = useTranslation(['admin', 'shell'])
  const { name, version, modules } = useSite()
  const names = modules.map((module) => findText('name', {}, module)).join(', ')
  return (
    <Page title={t('shell:administration')} description={t('overview.about', { name, version, modules: names })}>
      <SimpleGrid cols={3} spacing={{ base: 'xs', sm: 'md' }}>
        {WAITING.map((tile) => (
          <Tile key={tile.label} {...tile} />
        ))}
      </SimpleGrid>
      <HealthSummary />
      <LatestDeeds />
      <ServerSettings />
    </Page>
  )
}
