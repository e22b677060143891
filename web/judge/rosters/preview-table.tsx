import { Alert, Badge, List, Stack, Table, Text } from '@mantine/core'
import { IconAlertCircle } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { RosterPreview } from '../../../src/contracts/judge/contests/accounts.ts'
import classes from './rosters.module.css'

type Findings = Pick<RosterPreview, 'faults' | 'fault_count' | 'sheet' | 'ignored_columns'>

function Faults({ preview: { faults, fault_count } }: { preview: Findings }): ReactNode {
  const { t } = useTranslation('contests')
  const title = t('accounts.roster.faults', { count: fault_count })
  return (
    <Alert color="red" icon={<IconAlertCircle aria-hidden />} title={title}>
      <List size="sm" mah={180} className={classes.scrolling} tabIndex={0} aria-label={title}>
        {faults.map(({ row, code, value, number }) => (
          <List.Item key={`${row} ${code} ${value}`}>
            {t('accounts.roster.atRow', { row })} {t(`accounts.faults.${code}`, { value, number })}
          </List.Item>
        ))}
      </List>
    </Alert>
  )
}

interface PreviewTableProps<Row> {
  preview: Findings & { rows: Row[] }
  /** Of the whole file. */
  rowCount: number
  summary: string
  remarks: (string | false)[]
  /** One that is empty in every row is left out. */
  fields: { heading: string; cell(row: Row): string }[]
  outcomeOf(row: Row): string
}

export function PreviewTable<Row extends { row: number; outcome: string }>({
  preview,
  rowCount,
  summary,
  remarks,
  fields,
  outcomeOf,
}: PreviewTableProps<Row>): ReactNode {
  const { t } = useTranslation('contests')
  const { rows, sheet, ignored_columns } = preview
  const columns = fields.filter(({ cell }) => rows.some((row) => cell(row) !== ''))
  const faulty = new Set(preview.faults.map(({ row }) => row))
  const notes = [
    sheet !== null && t('accounts.roster.sheet', { sheet }),
    ...remarks,
    ignored_columns.length > 0 && t('accounts.roster.ignored', { names: ignored_columns.join(', ') }),
    rowCount > rows.length && t('accounts.roster.cut', { shown: rows.length }),
  ].filter(Boolean)
  return (
    <Stack gap="xs">
      {preview.fault_count > 0 ? (
        <Faults preview={preview} />
      ) : (
        <Text role="status" fw={600} size="sm">
          {summary}
        </Text>
      )}
      {notes.length > 0 && (
        <Text size="sm" c="dimmed">
          {notes.join(' ')}
        </Text>
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section className={classes.preview} tabIndex={0} aria-label={t('accounts.roster.preview')}>
        <Table stickyHeader fz="sm" verticalSpacing={4}>
          <Table.Thead>
            <Table.Tr>
              <Table.Th>{t('accounts.columns.row')}</Table.Th>
              <Table.Th>{t('accounts.columns.outcome')}</Table.Th>
              {columns.map(({ heading }) => (
                <Table.Th key={heading}>{heading}</Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {rows.map((row) => (
              <Table.Tr key={row.row}>
                <Table.Td>{row.row}</Table.Td>
                <Table.Td>
                  <Badge
                    miw="max-content"
                    color={faulty.has(row.row) ? 'red' : row.outcome === 'new' ? 'green' : 'gray'}
                  >
                    {faulty.has(row.row) ? t('accounts.outcomes.faulty') : outcomeOf(row)}
                  </Badge>
                </Table.Td>
                {columns.map(({ heading, cell }) => (
                  <Table.Td key={heading}>{cell(row)}</Table.Td>
                ))}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </section>
    </Stack>
  )
}
