import '@mantine/charts/styles.css'
import { AreaChart, ChartTooltip } from '@mantine/charts'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Report } from '../../../src/contracts/links/stats.ts'
import { useLanguage } from '../../kit/i18n.ts'
import { pointNamer } from './point-names.ts'

export function SeriesChart({ report, showsBots }: { report: Report; showsBots: boolean }): ReactNode {
  const { t } = useTranslation('links')
  const language = useLanguage()
  const longName = pointNamer(report.interval, language, 'long')
  const compact = new Intl.NumberFormat(language, { notation: 'compact' })
  const series = showsBots
    ? [{ name: 'bots', label: t('stats.bots'), color: 'gray.6' }]
    : [
        { name: 'clicks', label: t('stats.clicks'), color: 'indigo.5' },
        { name: 'visitors', label: t('stats.visitors'), color: 'teal.6', strokeDasharray: '5 4' },
      ]
  return (
    <AreaChart
      h="100%"
      data={report.series}
      dataKey="start"
      series={series}
      curveType="linear"
      withDots={report.series.length === 1}
      withLegend
      legendProps={{ verticalAlign: 'bottom' }}
      tickLine="none"
      areaChartProps={{ desc: t('stats.chartLabel'), margin: { top: 8, right: 12 } }}
      xAxisProps={{
        tickFormatter: pointNamer(report.interval, language, 'short'),
        minTickGap: 28,
        interval: 'equidistantPreserveStart',
      }}
      yAxisProps={{ allowDecimals: false, width: 44, tickFormatter: compact.format }}
      tooltipProps={{
        content: ({ label, payload }) =>
          label && (
            <div role="status">
              <ChartTooltip
                label={longName(String(label))}
                payload={payload}
                series={series}
                valueFormatter={(value) => value.toLocaleString(language)}
              />
            </div>
          ),
      }}
    />
  )
}
