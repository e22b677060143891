import type { LinkReport, OverallReport, Report, ReportTable } from '../../../contracts/links/stats.ts'
import { type Cell, writeCsv } from '../../../platform/tabular/write-csv.ts'

type AnyReport = Report & Partial<Pick<LinkReport, 'variants'> & Pick<OverallReport, 'links'>>

function tableOf<Row extends Record<Column, Cell>, Column extends string>(rows: Row[], columns: Column[]): string {
  return writeCsv(
    columns,
    rows.map((row) => columns.map((column) => row[column])),
  )
}

function seriesCsv({ interval, series, imported_clicks }: Report): string {
  const header = [interval, 'clicks', 'visitors', 'bots']
  const rows: Cell[][] = series.map(({ label, clicks, visitors, bots }) => [label, clicks, visitors, bots])
  if (imported_clicks === 0) return writeCsv(header, rows)
  // In a column of their own, so that no sum takes them for clicks of the range.
  const imported = ['(imported)', null, null, null, imported_clicks]
  return writeCsv([...header, 'imported_clicks'], [...rows.map((row) => [...row, null]), imported])
}

/** One table of a report. */
export function reportCsv(report: AnyReport, by: ReportTable): string {
  if (by === 'time') return seriesCsv(report)
  if (by === 'variant') return tableOf(report.variants ?? [], ['id', 'url', 'weight', 'clicks'])
  if (by === 'link') return tableOf(report.links ?? [], ['short_url', 'title', 'clicks'])
  const { items, other } = report.breakdown[by]
  const rows = items.map(({ value, clicks }) => [value || (by === 'referrer' ? '(direct)' : '(unknown)'), clicks])
  return writeCsv([by, 'clicks'], other > 0 ? [...rows, ['(other)', other]] : rows)
}
