import { Alert, Group, MultiSelect, type MultiSelectProps, Paper, SimpleGrid, Text } from '@mantine/core'
import { IconArrowDown, IconArrowUp, IconX } from '@tabler/icons-react'
import { type ReactNode, useMemo } from 'react'
import { useTranslation } from 'react-i18next'
import type { MAX_RULES, RULE_DEVICES } from '../../../../src/contracts/links/targets.ts'
import { useLanguage } from '../../../kit/i18n.ts'
import { randomKey } from '../../../kit/random-key.ts'
import { useLacksCountries } from '../queries.ts'
import { type FieldProps, UrlInput } from './fields.tsx'
import { AddButton, EntryButton } from './list-controls.tsx'
import { namedChoices } from './places.ts'

// Typed by the contract, whose values would bring Zod into the bundle.
const maxRules: typeof MAX_RULES = 20
const devices: typeof RULE_DEVICES = ['desktop', 'mobile', 'tablet', 'android', 'ios', 'windows', 'macos', 'linux']

function Condition(props: MultiSelectProps): ReactNode {
  const { t } = useTranslation('links')
  return (
    <MultiSelect
      searchable
      selectFirstOptionOnChange
      placeholder={props.value?.length ? undefined : t('targeting.any')}
      nothingFoundMessage={t('targeting.noChoice')}
      styles={{ inputField: { minWidth: 40 } }}
      comboboxProps={{ keepMounted: false }}
      {...props}
    />
  )
}

function NamedCondition({ of, ...props }: MultiSelectProps & { of: 'region' | 'language' }): ReactNode {
  const language = useLanguage()
  const data = useMemo(() => namedChoices(of, language, props.value ?? []), [of, language, props.value])
  return <Condition data={data} {...props} />
}

function RuleEntry({ form, index }: FieldProps & { index: number }): ReactNode {
  const { t } = useTranslation('links')
  const number = index + 1
  const field = (name: string): object => form.getInputProps(`rules.${index}.${name}`)
  const moveTo = (to: number): (() => void) | undefined =>
    form.values.rules[to] && (() => form.reorderListItem('rules', { from: index, to }))
  return (
    <Paper withBorder p="sm" pt={4} role="group" aria-label={t('targeting.rule', { number })}>
      <Group gap={0}>
        <Text size="sm" fw={600} flex={1}>
          {t('targeting.rule', { number })}
        </Text>
        <EntryButton icon={IconArrowUp} label={t('targeting.earlier')} onClick={moveTo(index - 1)} />
        <EntryButton icon={IconArrowDown} label={t('targeting.later')} onClick={moveTo(index + 1)} />
        <EntryButton
          icon={IconX}
          label={t('targeting.removeRule')}
          onClick={() => form.removeListItem('rules', index)}
        />
      </Group>
      <SimpleGrid cols={{ base: 1, sm: 3 }} spacing="sm" verticalSpacing="xs" mb="xs">
        <Condition
          label={t('targeting.devices')}
          data={devices.map((value) => ({ value, label: t(`targeting.device.${value}`) }))}
          {...field('devices')}
        />
        <NamedCondition of="language" label={t('targeting.languages')} {...field('languages')} />
        <NamedCondition of="region" label={t('targeting.countries')} {...field('countries')} />
      </SimpleGrid>
      <UrlInput label={t('targeting.ruleUrl')} {...field('url')} />
    </Paper>
  )
}

export function RuleFields({ form }: FieldProps): ReactNode {
  const { t } = useTranslation('links')
  const { rules } = form.values
  const lacksCountries = useLacksCountries(rules.some(({ countries }) => countries.length > 0))
  const add = (): void =>
    form.insertListItem('rules', { key: randomKey(), devices: [], languages: [], countries: [], url: '' })
  return (
    <>
      <Text size="sm" c="dimmed">
        {t('targeting.rulesHint')}
      </Text>
      {rules.map(({ key }, index) => (
        <RuleEntry key={key} form={form} index={index} />
      ))}
      {lacksCountries && <Alert color="orange">{t('targeting.noCountries')}</Alert>}
      <AddButton label={t('targeting.addRule')} onClick={rules.length < maxRules ? add : undefined} />
    </>
  )
}
