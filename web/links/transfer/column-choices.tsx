import { Divider, NativeSelect, SimpleGrid } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { DATE_ORDERS, IMPORT_FIELDS } from '../../../src/contracts/links/import-fields.ts'
import { Section } from '../../kit/section.tsx'
import type { ChoicesProps } from './choices.ts'
import classes from './transfer.module.css'

const GRID = { base: 1, xs: 2, md: 4 }
const OWN_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone
const ZONES = [...new Set(['UTC', OWN_ZONE, ...Intl.supportedValuesOf('timeZone')])]

export function ColumnChoices({ preview, choices, errors, onChange }: ChoicesProps): ReactNode {
  const { t } = useTranslation('links')
  const mapping = { ...preview.mapping, ...choices.mapping }
  const fields = IMPORT_FIELDS.map((value) => ({ value, label: t(`transfer.fields.${value}`) }))

  function assign(at: number, field: string): void {
    const freed = IMPORT_FIELDS.filter((each) => mapping[each] === at).map((each) => [each, null])
    onChange({ mapping: { ...choices.mapping, ...Object.fromEntries(freed), ...(field && { [field]: at }) } })
  }

  return (
    <Section title={t('transfer.columns.title')} description={t('transfer.columns.description')}>
      <SimpleGrid cols={GRID}>
        {preview.columns.map(({ name, example }, at) => (
          <NativeSelect
            key={at}
            label={name || t('transfer.columns.numbered', { number: at + 1 })}
            description={example || t('transfer.columns.empty')}
            classNames={{ description: classes.oneLine }}
            data={[{ value: '', label: t('transfer.columns.ignored') }, ...fields]}
            value={IMPORT_FIELDS.find((field) => mapping[field] === at) ?? ''}
            onChange={(event) => assign(at, event.target.value)}
          />
        ))}
      </SimpleGrid>
      <Divider my="md" />
      <SimpleGrid cols={GRID}>
        <NativeSelect
          label={t('transfer.dates.order')}
          description={t('transfer.dates.orderHint')}
          data={[
            { value: '', label: t('transfer.dates.unsaid') },
            ...DATE_ORDERS.map((value) => ({ value, label: t(`transfer.dates.${value}`) })),
          ]}
          value={choices.date_order ?? ''}
          onChange={(event) => onChange({ date_order: DATE_ORDERS.find((order) => order === event.target.value) })}
        />
        <NativeSelect
          label={t('transfer.dates.zone')}
          description={t('transfer.dates.zoneHint')}
          data={[{ value: '', label: t('transfer.dates.unsaid') }, ...ZONES]}
          value={choices.time_zone ?? ''}
          error={errors.time_zone}
          onChange={(event) => onChange({ time_zone: event.target.value || undefined })}
        />
      </SimpleGrid>
    </Section>
  )
}
