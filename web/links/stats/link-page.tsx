import { Alert, Menu, Text } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { useParams } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { LinkStats } from '../../../src/contracts/links/links.ts'
import type { LinkReport } from '../../../src/contracts/links/stats.ts'
import { useAddressState } from '../../kit/address-state.ts'
import { api, apiPath } from '../../kit/api.ts'
import { useLanguage } from '../../kit/i18n.ts'
import { Page } from '../../kit/page.tsx'
import { QueryState } from '../../kit/states.tsx'
import { readableUrl, shortName } from '../addresses.ts'
import { LINKS_KEY } from '../dashboard/queries.ts'
import { StatusBadge } from '../dashboard/status-badge.tsx'
import { LinksNav } from '../links-nav.tsx'
import { TakeDownNote } from '../safety/take-down-note.tsx'
import { LinkButtons } from './link-buttons.tsx'
import { pointNamer } from './point-names.ts'
import { RankingCard } from './ranking-card.tsx'
import { ReportView } from './report-view.tsx'
import { downloadUrl, useReport } from './use-report.ts'

function Variants({ variants }: Pick<LinkReport, 'variants'>): ReactNode {
  const { t } = useTranslation('links')
  const sumOf = (field: 'clicks' | 'weight'): number => variants.reduce((sum, variant) => sum + variant[field], 0)
  const rows = variants.map(({ id, url, weight, clicks }) => ({
    key: id,
    clicks,
    name:
      url === null
        ? t('stats.removedVariant')
        : t('stats.variant', { url: readableUrl(url), share: Math.round((100 * weight) / (sumOf('weight') || 1)) }),
  }))
  return rows.length > 0 && <RankingCard title={t('stats.tables.variant')} rows={rows} total={sumOf('clicks')} />
}

function LinkReportPage({ link, path }: { link: LinkStats; path: string }): ReactNode {
  const { t } = useTranslation('links')
  const { domain } = link
  const source = useReport<LinkReport>(`${path}/report`, { domain })
  const { variants = [], raw_months = [] } = source.query.data ?? {}
  const nameMonth = pointNamer('month', useLanguage(), 'long')
  const downloads = raw_months.length > 0 && (
    <>
      <Menu.Divider />
      {raw_months.map((month) => (
        <Menu.Item key={month} component="a" href={downloadUrl(`${path}/clicks.csv`, { domain, month })} download>
          {t('stats.rawClicks', { month: nameMonth(`${month}-15`) })}
        </Menu.Item>
      ))}
    </>
  )
  const description = (
    <>
      <Text inherit lineClamp={2}>
        {[link.title, readableUrl(link.original_url)].filter(Boolean).join(' · ')}
      </Text>
      <StatusBadge status={link.status} />
      {link.status === 'taken_down' && <TakeDownNote link={link} />}
    </>
  )
  return (
    <Page title={shortName(link)} description={description} actions={<LinkButtons link={link} />} tabs={<LinksNav />}>
      {!link.count_clicks && <Alert color="yellow">{t('stats.uncounted')}</Alert>}
      <ReportView source={source} table={variants.length > 0 ? 'variant' : undefined} downloads={downloads}>
        {(report) => <Variants variants={report.variants} />}
      </ReportView>
    </Page>
  )
}

export function LinkPage(): ReactNode {
  const { key } = useParams({ from: '/links/stats/$key' })
  const [domain] = useAddressState('domain')
  const path = apiPath`/stats/${key}`
  const query = useQuery({
    queryKey: [...LINKS_KEY, path, domain],
    queryFn: () => api.get<LinkStats>(path, { query: { domain } }),
  })
  return (
    <QueryState query={query} isPage>
      {(link) => <LinkReportPage key={link.short_url} link={link} path={path} />}
    </QueryState>
  )
}
