import { Radio, Stack } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { ContestEntry, ContestRules } from '../../../../src/contracts/judge/contests/contests.ts'

interface ChoiceProps<Value> {
  value: Value
  onChange(value: Value): void
}

export function RulesChoice({
  value,
  onChange,
  isFixed,
}: ChoiceProps<ContestRules> & { isFixed?: boolean }): ReactNode {
  const { t } = useTranslation('contests')
  return (
    <Radio.Group
      label={t('setup.form.rules')}
      description={isFixed && t('fields.fixed_by_runs')}
      value={value}
      onChange={(next) => onChange(next as ContestRules)}
    >
      <Stack gap="xs" mt="xs">
        {(['icpc', 'ioi'] as const).map((rules) => (
          <Radio
            key={rules}
            value={rules}
            disabled={isFixed}
            label={t(`setup.rules.${rules}`)}
            description={t(`setup.rulesHints.${rules}`)}
          />
        ))}
      </Stack>
    </Radio.Group>
  )
}

export function EntryChoice({ value, onChange }: ChoiceProps<ContestEntry>): ReactNode {
  const { t } = useTranslation('contests')
  return (
    <Radio.Group label={t('setup.form.entry')} value={value} onChange={(next) => onChange(next as ContestEntry)}>
      <Stack gap="xs" mt="xs">
        {(['public', 'registration', 'invitation'] as const).map((entry) => (
          <Radio
            key={entry}
            value={entry}
            label={t(`setup.entries.${entry}`)}
            description={t(`setup.entryHints.${entry}`)}
          />
        ))}
      </Stack>
    </Radio.Group>
  )
}
