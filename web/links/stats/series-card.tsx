import { Box, SegmentedControl, Table } from '@mantine/core'
import { lazy, type ReactNode, Suspense } from 'react'
import { useTranslation } from 'react-i18next'
import type { Report } from '../../../src/contracts/links/stats.ts'
import { useAddressChoice } from '../../kit/address-state.ts'
import { useLanguage } from '../../kit/i18n.ts'
import { Section } from '../../kit/section.tsx'
import { LoadingState } from '../../kit/states.tsx'
import { pointNamer } from './point-names.ts'
import classes from './stats.module.css'
import { readerZone } from './use-report.ts'

const SeriesChart = lazy(async () => ({ default: (await import('./series-chart.tsx')).SeriesChart }))

const VIEWS = ['people', 'bots', 'table'] as const
const COLUMNS = ['clicks', 'visitors', 'bots'] as const

function SeriesTable({ report }: { report: Report }): ReactNode {
  const { t } = useTranslation('links')
  const language = useLanguage()
  const nameOf = pointNamer(report.interval, language, 'long')
  return (
    <Box component="section" className={classes.scrolling} tabIndex={0} aria-label={t('stats.views.table')}>
      <Table stickyHeader tabularNums>
        <Table.Thead>
          <Table.Tr>
            <Table.Th>{t(`stats.intervals.${report.interval}`)}</Table.Th>
            {COLUMNS.map((column) => (
              <Table.Th key={column} ta="right">
                {t(`stats.${column}`)}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {report.series.toReversed().map((point) => (
            <Table.Tr key={point.start}>
              <Table.Td>{nameOf(point.start)}</Table.Td>
              {COLUMNS.map((column) => (
                <Table.Td key={column} ta="right">
                  {point[column].toLocaleString(language)}
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Box>
  )
}

export function SeriesCard({ report }: { report: Report }): ReactNode {
  const { t } = useTranslation('links')
  const [view, setView] = useAddressChoice('view', VIEWS)
  const views = VIEWS.map((value) => ({ value, label: t(`stats.views.${value}`) }))
  return (
    <Section
      title={t('stats.tables.time')}
      description={t(`stats.per.${report.interval}`, { zone: readerZone() })}
      action={<SegmentedControl size="xs" aria-label={t('stats.view')} data={views} value={view} onChange={setView} />}
    >
      <Box h={280}>
        <Suspense fallback={<LoadingState />}>
          {view === 'table' ? (
            <SeriesTable report={report} />
          ) : (
            <SeriesChart report={report} showsBots={view === 'bots'} />
          )}
        </Suspense>
      </Box>
    </Section>
  )
}
