import { Card, SegmentedControl } from '@mantine/core'
import { IconFlag } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Report } from '../../src/contracts/reports.ts'
import { useAddressChoice } from '../kit/address-state.ts'
import { Page } from '../kit/page.tsx'
import { ListState, usePagedList } from '../kit/paged-list.tsx'
import { EmptyState } from '../kit/states.tsx'
import { INBOX_KEY } from './bell.tsx'
import { WithModuleTexts } from './module-texts.tsx'
import { ReportCard } from './report-card.tsx'

const STATUSES = ['open', 'upheld', 'dismissed'] as const

function byThing(reports: Report[]): [string, [Report, ...Report[]]][] {
  const groups = new Map<string, [Report, ...Report[]]>()
  for (const report of reports) {
    const key = `${report.kind} ${report.subject}`
    groups.set(key, [...(groups.get(key) ?? []), report] as [Report, ...Report[]])
  }
  return [...groups]
}

export function ReportsPage(): ReactNode {
  const { t } = useTranslation(['site', 'shell'])
  const [status, setStatus] = useAddressChoice('status', STATUSES)
  const list = usePagedList<Report>(INBOX_KEY, '/admin/reports', { query: { status } })
  const choices = STATUSES.map((value) => ({ value, label: t(`queue.statuses.${value}`) }))
  const empty = (
    <Card>
      <EmptyState icon={IconFlag} title={t(`queue.none.${status}`)} description={t('queue.noneHint')} />
    </Card>
  )
  return (
    <Page
      title={t('shell:reports')}
      description={t('queue.description')}
      actions={<SegmentedControl aria-label={t('queue.status')} data={choices} value={status} onChange={setStatus} />}
    >
      <WithModuleTexts>
        {() => (
          <ListState list={list} empty={empty}>
            {(items) => byThing(items).map(([key, reports]) => <ReportCard key={key} reports={reports} />)}
          </ListState>
        )}
      </WithModuleTexts>
    </Page>
  )
}
