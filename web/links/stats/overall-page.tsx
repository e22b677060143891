import { Alert, Select, Text } from '@mantine/core'
import { type ReactNode, useEffect } from 'react'
import { useTranslation } from 'react-i18next'
import type { OverallReport } from '../../../src/contracts/links/stats.ts'
import { useAddressState } from '../../kit/address-state.ts'
import { TextLink } from '../../kit/links.tsx'
import { Page } from '../../kit/page.tsx'
import { shortName } from '../addresses.ts'
import { useTags } from '../dashboard/queries.ts'
import { LinksNav } from '../links-nav.tsx'
import { RankingCard } from './ranking-card.tsx'
import { ReportView } from './report-view.tsx'
import classes from './stats.module.css'
import { useReport } from './use-report.ts'

function TopLinks({ report }: { report: OverallReport }): ReactNode {
  const { t } = useTranslation('links')
  const rows = report.links.map((link) => ({
    key: link.short_url,
    clicks: link.clicks,
    name: (
      <div className={classes.topLink}>
        <TextLink
          inherit
          to="/links/stats/$key"
          params={{ key: link.short_key }}
          search={(before) => ({ ...before, tag: undefined, domain: link.domain })}
        >
          {shortName(link)}
        </TextLink>
        <Text span inherit truncate title={link.title ?? undefined}>
          {link.title}
        </Text>
      </div>
    ),
  }))
  return <RankingCard title={t('stats.tables.link')} rows={rows} total={report.clicks} />
}

/** All of them, so that the picker can search them. */
function useTagNames(): string[] {
  const { items, query } = useTags()
  const { hasNextPage, isFetching, isError, fetchNextPage } = query
  useEffect(() => {
    if (hasNextPage && !isFetching && !isError) void fetchNextPage()
  }, [hasNextPage, isFetching, isError, fetchNextPage])
  return items.map(({ name }) => name)
}

export function OverallPage(): ReactNode {
  const { t } = useTranslation('links')
  const [tag, setTag] = useAddressState('tag')
  const tags = useTagNames()
  const source = useReport<OverallReport>('/link-stats', { tag })
  const limit = source.query.data?.link_limit
  const filter = (
    <Select
      label={t('stats.tag')}
      placeholder={t('stats.allLinks')}
      data={[...new Set([tag, ...tags])].filter(Boolean)}
      value={tag || null}
      onChange={(chosen) => setTag(chosen ?? '')}
      nothingFoundMessage={t('stats.noTags')}
      limit={100}
      searchable
      clearable
      clearButtonProps={{ 'aria-label': t('stats.allLinks') }}
    />
  )
  return (
    <Page title={t('stats.title')} tabs={<LinksNav />}>
      {limit && <Alert color="yellow">{t('stats.partial', { limit })}</Alert>}
      <ReportView source={source} filter={filter} table="link">
        {(report) => <TopLinks report={report} />}
      </ReportView>
    </Page>
  )
}
