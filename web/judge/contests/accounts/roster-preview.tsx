import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { RosterPreview } from '../../../../src/contracts/judge/contests/accounts.ts'
import { PreviewTable } from '../../rosters/preview-table.tsx'

type Row = RosterPreview['rows'][number]

const COLUMNS = ['username', 'name', 'team', 'role', 'organisation', 'groups', 'room', 'seat'] as const

export function Preview({ preview }: { preview: RosterPreview }): ReactNode {
  const { t } = useTranslation('contests')
  const { new_accounts, new_entrants, existing_accounts, skipped_accounts } = preview
  const cell = (row: Row, column: (typeof COLUMNS)[number]): string =>
    column === 'role' ? (row.role ? t(`setup.roles.${row.role}`) : '') : [row[column]].flat().join(', ')
  return (
    <PreviewTable<Row>
      preview={preview}
      rowCount={new_accounts + existing_accounts + skipped_accounts}
      summary={t('accounts.roster.summary', { accounts: new_accounts, entrants: new_entrants })}
      remarks={[
        existing_accounts > 0 && t('accounts.roster.existing', { count: existing_accounts }),
        skipped_accounts > 0 && t('accounts.roster.skipped', { count: skipped_accounts }),
      ]}
      fields={COLUMNS.map((column) => ({ heading: t(`accounts.columns.${column}`), cell: (row) => cell(row, column) }))}
      outcomeOf={(row) => t(`accounts.outcomes.${row.outcome}`)}
    />
  )
}
