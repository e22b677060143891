import { Checkbox, NativeSelect, Stack, TextInput, type TextInputProps } from '@mantine/core'
import type { UseFormReturnType } from '@mantine/form'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { completeUrl } from '../addresses.ts'
import type { LinkValues } from './link-values.ts'

const LIFETIMES_DAYS = [1, 7, 30, 90, 365]

interface FieldProps {
  form: UseFormReturnType<LinkValues>
}

/** For text that a phone's keyboard must not improve. */
const VERBATIM: TextInputProps = {
  autoComplete: 'off',
  autoCapitalize: 'none',
  autoCorrect: 'off',
  spellCheck: false,
  inputWrapperOrder: ['label', 'input', 'error', 'description'],
}

export function UrlField({ form, ...props }: FieldProps & Omit<TextInputProps, 'form'>): ReactNode {
  const { t } = useTranslation('links')
  const { url } = form.values
  return (
    <TextInput
      {...VERBATIM}
      label={t('form.url')}
      placeholder="https://example.org/page"
      inputMode="url"
      description={!form.errors.url && completeUrl(url) !== url.trim() && t('form.schemeAdded')}
      {...props}
      {...form.getInputProps('url')}
    />
  )
}

export function AliasField({ form }: FieldProps): ReactNode {
  const { t } = useTranslation('links')
  return (
    <TextInput
      {...VERBATIM}
      label={t('form.alias')}
      placeholder={t('form.randomKey')}
      description={!form.errors.custom_alias && t('form.aliasHint')}
      {...form.getInputProps('custom_alias')}
    />
  )
}

export function TitleField({ form }: FieldProps): ReactNode {
  const { t } = useTranslation('links')
  return (
    <TextInput
      label={t('form.title')}
      placeholder={t('form.titleHint')}
      autoComplete="off"
      {...form.getInputProps('title')}
    />
  )
}

export function ExpiryFields({ form }: FieldProps): ReactNode {
  const { t } = useTranslation('links')
  const lifetimes = [
    { value: 'never', label: t('form.never') },
    ...LIFETIMES_DAYS.map((count) => ({ value: String(count), label: t('form.inDays', { count }) })),
    { value: 'date', label: t('form.atTime') },
  ]
  return (
    <Stack gap="sm">
      <NativeSelect label={t('form.lifetime')} data={lifetimes} {...form.getInputProps('lifetime')} />
      {form.values.lifetime === 'date' && (
        <TextInput
          type="datetime-local"
          max="9999-12-30T23:59"
          label={t('form.expiresAt', { zone: Intl.DateTimeFormat().resolvedOptions().timeZone })}
          {...form.getInputProps('expires_at')}
        />
      )}
    </Stack>
  )
}

export function ForwardField({ form }: FieldProps): ReactNode {
  const { t } = useTranslation('links')
  return (
    <Checkbox
      label={t('form.forward')}
      description={t('form.forwardHint')}
      {...form.getInputProps('forward_query', { type: 'checkbox' })}
    />
  )
}
