import {
  Checkbox,
  NativeSelect,
  NumberInput,
  PasswordInput,
  SimpleGrid,
  TextInput,
  type TextInputProps,
} from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Link } from '../../../../src/contracts/links/links.ts'
import { type FieldProps, HINT_BELOW } from './fields.tsx'

const LIFETIMES_DAYS = [1, 7, 30, 90, 365]

function TimeInput(props: TextInputProps): ReactNode {
  const { t } = useTranslation('links')
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone
  return (
    <TextInput
      {...HINT_BELOW}
      type="datetime-local"
      max="9999-12-30T23:59"
      description={t('form.zone', { zone })}
      {...props}
    />
  )
}

/** With `keepLabel`, the first choice is to leave the expiry as it is, which is an empty lifetime. */
export function ExpiryFields({ form, keepLabel }: FieldProps & { keepLabel?: string }): ReactNode {
  const { t } = useTranslation('links')
  const lifetimes = [
    ...(keepLabel ? [{ value: '', label: keepLabel }] : []),
    { value: 'never', label: t('form.never') },
    ...LIFETIMES_DAYS.map((count) => ({ value: String(count), label: t('form.inDays', { count }) })),
    { value: 'date', label: t('form.atTime') },
  ]
  return (
    <>
      <NativeSelect
        label={t('form.lifetime')}
        data={lifetimes}
        {...form.getInputProps('lifetime')}
        data-path="expires_in_days"
        error={form.errors.expires_in_days}
      />
      {form.values.lifetime === 'date' && (
        <TimeInput label={t('form.expiresAt')} {...form.getInputProps('expires_at')} />
      )}
    </>
  )
}

export function ScheduleFields({ form }: FieldProps): ReactNode {
  const { t } = useTranslation('links')
  const starts = [
    { value: 'now', label: t('form.atOnce') },
    { value: 'date', label: t('form.atTime') },
  ]
  const row = { cols: { base: 1, xs: 2 }, verticalSpacing: 'sm', maw: 720 }
  return (
    <>
      <SimpleGrid {...row}>
        <NativeSelect label={t('form.start')} data={starts} {...form.getInputProps('start')} />
        {form.values.start === 'date' && <TimeInput label={t('form.startsAt')} {...form.getInputProps('starts_at')} />}
      </SimpleGrid>
      <SimpleGrid {...row}>
        <ExpiryFields form={form} />
      </SimpleGrid>
    </>
  )
}

export function AccessFields({ form, link }: FieldProps & { link?: Link }): ReactNode {
  const { t } = useTranslation(['links', 'shell'])
  return (
    <>
      <NumberInput
        {...HINT_BELOW}
        label={t('form.maxClicks')}
        placeholder={t('form.unlimited')}
        description={link?.max_clicks ? t('form.usedClicks', { used: link.used_clicks }) : t('form.maxClicksHint')}
        allowDecimal={false}
        allowNegative={false}
        hideControls
        maw={340}
        {...form.getInputProps('max_clicks')}
      />
      <Checkbox label={t('form.hasPassword')} {...form.getInputProps('has_password', { type: 'checkbox' })} />
      {form.values.has_password && (
        <PasswordInput
          {...HINT_BELOW}
          label={t('form.password')}
          description={link?.has_password && t('form.passwordKept')}
          autoComplete="new-password"
          visibilityToggleButtonProps={{ 'aria-label': t('shell:showTyped'), tabIndex: 0 }}
          maw={340}
          {...form.getInputProps('password')}
        />
      )}
    </>
  )
}
