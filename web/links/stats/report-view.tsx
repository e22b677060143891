import { Button, Card, Group, Menu, SimpleGrid, Stack, Text } from '@mantine/core'
import { IconChartBar, IconDownload } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Report, ReportTable } from '../../../src/contracts/links/stats.ts'
import { useLanguage } from '../../kit/i18n.ts'
import { EmptyState, QueryState } from '../../kit/states.tsx'
import { BreakdownCard } from './breakdown-card.tsx'
import { RangePicker, rangeFaultOf } from './range-picker.tsx'
import { SeriesCard } from './series-card.tsx'
import classes from './stats.module.css'
import type { ReportSource } from './use-report.ts'

const BREAKDOWNS = ['referrer', 'country', 'device', 'system', 'browser', 'bot'] as const

function Figures({ report }: { report: Report }): ReactNode {
  const { t } = useTranslation('links')
  const language = useLanguage()
  const names = ['clicks', 'visitors', 'bots', 'imported_clicks'] as const
  return (
    <Card>
      <dl className={classes.figures}>
        {names
          .filter((name) => name !== 'imported_clicks' || report[name] > 0)
          .map((name) => (
            <div key={name}>
              <Text component="dt" size="sm" fw={500}>
                {t(`stats.${name}`)}
              </Text>
              <Text component="dd" fz={28} fw={650} lh={1.3}>
                {report[name].toLocaleString(language)}
              </Text>
              <Text component="dd" size="xs" c="dimmed">
                {t(`stats.hints.${name}`)}
              </Text>
            </div>
          ))}
      </dl>
    </Card>
  )
}

interface ReportViewProps<Shown extends Report> {
  source: ReportSource<Shown>
  /** Beside the range. */
  filter?: ReactNode
  /** The table that only this kind of report has, if it has one. */
  table: Extract<ReportTable, 'variant' | 'link'> | undefined
  /** More items for the download menu. */
  downloads?: ReactNode
  /** That table's card. */
  children(report: Shown): ReactNode
}

export function ReportView<Shown extends Report>(props: ReportViewProps<Shown>): ReactNode {
  const { source, filter, table, downloads, children } = props
  const { t } = useTranslation('links')
  const { error, isPlaceholderData } = source.query
  const fault = rangeFaultOf(error)
  const tables: ReportTable[] = ['time', ...(table ? [table] : []), ...BREAKDOWNS]
  return (
    <>
      <Group align="flex-start" gap="sm" className={classes.controls}>
        {filter}
        <RangePicker fault={fault} />
        <Menu position="bottom-end">
          <Menu.Target>
            <Button
              variant="default"
              ml="auto"
              style={{ alignSelf: 'flex-end' }}
              disabled={!source.query.data}
              leftSection={<IconDownload size={16} aria-hidden />}
            >
              {t('stats.download')}
            </Button>
          </Menu.Target>
          <Menu.Dropdown>
            {tables.map((by) => (
              <Menu.Item key={by} component="a" href={source.csvUrl(by)} download>
                {t(`stats.tables.${by}`)}
              </Menu.Item>
            ))}
            {downloads}
          </Menu.Dropdown>
        </Menu>
      </Group>
      {!fault && (
        <QueryState query={source.query}>
          {(report) => (
            <Stack aria-busy={isPlaceholderData}>
              <Figures report={report} />
              {report.clicks + report.bots === 0 ? (
                <Card>
                  <EmptyState icon={IconChartBar} title={t('stats.empty')} description={t('stats.emptyHint')} />
                </Card>
              ) : (
                <>
                  <SeriesCard report={report} />
                  {children(report)}
                  <SimpleGrid cols={{ base: 1, sm: 2, lg: 3 }}>
                    {BREAKDOWNS.map((by) => (
                      <BreakdownCard key={by} report={report} by={by} />
                    ))}
                  </SimpleGrid>
                </>
              )}
            </Stack>
          )}
        </QueryState>
      )}
    </>
  )
}
