import { Alert, Badge, List, Stack, Table, Text } from '@mantine/core'
import { IconAlertCircle } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { RosterPreview } from '../../../../src/contracts/judge/contests/accounts.ts'
import classes from './accounts.module.css'

type Row = RosterPreview['rows'][number]

const COLUMNS = ['username', 'name', 'team', 'role', 'organisation', 'groups', 'room', 'seat'] as const

function Faults({ preview: { faults, fault_count } }: { preview: RosterPreview }): ReactNode {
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

export function Preview({ preview }: { preview: RosterPreview }): ReactNode {
  const { t } = useTranslation('contests')
  const { rows, sheet, ignored_columns, new_accounts, new_entrants, existing_accounts, skipped_accounts } = preview
  const cell = (row: Row, column: (typeof COLUMNS)[number]): string =>
    column === 'role' ? (row.role ? t(`setup.roles.${row.role}`) : '') : [row[column]].flat().join(', ')
  const columns = COLUMNS.filter((column) => rows.some((row) => cell(row, column) !== ''))
  const faulty = new Set(preview.faults.map(({ row }) => row))
  const notes = [
    sheet !== null && t('accounts.roster.sheet', { sheet }),
    existing_accounts > 0 && t('accounts.roster.existing', { count: existing_accounts }),
    skipped_accounts > 0 && t('accounts.roster.skipped', { count: skipped_accounts }),
    ignored_columns.length > 0 && t('accounts.roster.ignored', { names: ignored_columns.join(', ') }),
    new_accounts + existing_accounts + skipped_accounts > rows.length &&
      t('accounts.roster.cut', { shown: rows.length }),
  ].filter(Boolean)
  return (
    <Stack gap="xs">
      {preview.fault_count > 0 ? (
        <Faults preview={preview} />
      ) : (
        <Text role="status" fw={600} size="sm">
          {t('accounts.roster.summary', { accounts: new_accounts, entrants: new_entrants })}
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
              {columns.map((column) => (
                <Table.Th key={column}>{t(`accounts.columns.${column}`)}</Table.Th>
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
                    {t(`accounts.outcomes.${faulty.has(row.row) ? 'faulty' : row.outcome}`)}
                  </Badge>
                </Table.Td>
                {columns.map((column) => (
                  <Table.Td key={column}>{cell(row, column)}</Table.Td>
                ))}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </section>
    </Stack>
  )
}
