import { Badge, Box, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { IMPORT_FIELDS, IMPORT_OUTCOMES, type ImportOutcome } from '../../../src/contracts/links/import-fields.ts'
import type { ImportCounts, Remark, ReportEntry } from '../../../src/contracts/links/transfer.ts'
import { fieldErrorText } from '../../kit/error-text.ts'
import { findText, useLanguage } from '../../kit/i18n.ts'
import rows from '../../kit/rows.module.css'
import classes from './transfer.module.css'

const COLORS: Record<ImportOutcome, string> = { imported: 'green', changed: 'yellow', present: 'gray', skipped: 'red' }

/** The preview says what would happen, and the report what did. */
type Tense = 'planned' | 'outcomes'

export function Counts({ counts, tense }: { counts: ImportCounts; tense: Tense }): ReactNode {
  const { t } = useTranslation('links')
  const language = useLanguage()
  return (
    <dl className={classes.counts}>
      {IMPORT_OUTCOMES.map((outcome) => (
        <div key={outcome}>
          <Text component="dt" size="sm" c="dimmed">
            {t(`transfer.${tense}.${outcome}`)}
          </Text>
          <Text component="dd" fz={24} fw={600}>
            {counts[outcome].toLocaleString(language)}
          </Text>
        </div>
      ))}
    </dl>
  )
}

export function RemarkText({ remark }: { remark: Remark }): ReactNode {
  const { t } = useTranslation('links')
  const field = IMPORT_FIELDS.find((each) => each === remark.field)
  const subject = [field && t(`transfer.fields.${field}`), remark.value && t('transfer.quoted', { text: remark.value })]
    .filter(Boolean)
    .join(' ')
  const text = findText(`transfer.remarks.${remark.code}`, {}, 'links') ?? fieldErrorText({ field: '', ...remark })
  return subject ? `${subject}: ${text}` : text
}

interface EntriesProps<Entry> {
  entries: Entry[]
  tense: Tense
  detailsOf?: (entry: Entry) => string
}

export function Entries<Entry extends ReportEntry>({ entries, tense, detailsOf }: EntriesProps<Entry>): ReactNode {
  const { t } = useTranslation('links')
  return (
    <ul className={rows.rows}>
      {entries.map((entry, at) => (
        <li key={at} className={classes.entry}>
          <Text size="sm" c="dimmed">
            {t('transfer.row', { number: entry.row })}
          </Text>
          <Box className={classes.entryBody}>
            <Text size="sm" fw={600}>
              {entry.link}
            </Text>
            <Text size="sm" c="dimmed">
              {entry.url}
            </Text>
            {detailsOf && <Text size="sm">{detailsOf(entry)}</Text>}
            {entry.outcome !== 'present' &&
              entry.remarks.map((remark) => (
                <Text key={`${remark.code} ${remark.field}`} size="sm">
                  <RemarkText remark={remark} />
                </Text>
              ))}
          </Box>
          <Badge color={COLORS[entry.outcome]}>{t(`transfer.${tense}.${entry.outcome}`)}</Badge>
        </li>
      ))}
    </ul>
  )
}
