import {
  Checkbox,
  NativeSelect,
  type NativeSelectProps,
  TagsInput,
  type TagsInputProps,
  TextInput,
  type TextInputProps,
} from '@mantine/core'
import type { UseFormReturnType } from '@mantine/form'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { completeUrl } from '../../addresses.ts'
import { useAllowance } from '../../domains/allowance.tsx'
import { useDomains, useTags } from '../queries.ts'
import type { LinkValues } from './values.ts'

export interface FieldProps {
  form: UseFormReturnType<LinkValues>
}

export const HINT_BELOW: Pick<TextInputProps, 'inputWrapperOrder'> = {
  inputWrapperOrder: ['label', 'input', 'error', 'description'],
}

/** For text that a phone's keyboard must not improve. */
export const VERBATIM = { autoComplete: 'off', autoCapitalize: 'none', autoCorrect: 'off', spellCheck: false }

export function UrlInput(props: TextInputProps): ReactNode {
  const { t } = useTranslation('links')
  const url = String(props.value)
  return (
    <TextInput
      {...VERBATIM}
      {...HINT_BELOW}
      label={t('form.url')}
      placeholder="https://example.org/page"
      inputMode="url"
      description={!props.error && completeUrl(url) !== url.trim() && t('form.schemeAdded')}
      {...props}
    />
  )
}

/** Nothing while the default domain is the only one. */
export function DomainSelect(props: NativeSelectProps): ReactNode {
  const { t } = useTranslation('links')
  const standard = useAllowance().data?.default_domain
  const usable = useDomains().flatMap(({ name, display_host, is_usable }) =>
    is_usable ? { value: name, label: display_host } : [],
  )
  // A draft may name a domain that has gone since, which must stay in view to be corrected.
  const others =
    props.value && !usable.some(({ value }) => value === props.value) ? [...usable, String(props.value)] : usable
  if (!standard || others.length === 0) return null
  return <NativeSelect label={t('form.domain')} data={[{ value: '', label: standard }, ...others]} {...props} />
}

export function TagsField(props: TagsInputProps): ReactNode {
  const { t } = useTranslation('links')
  return (
    <TagsInput
      label={t('form.tags')}
      placeholder={t('form.tagsHint')}
      splitChars={[',', '、']}
      data={useTags().items.map(({ name }) => name)}
      limit={8}
      {...props}
    />
  )
}

export function AliasField({ form }: FieldProps): ReactNode {
  const { t } = useTranslation('links')
  return (
    <TextInput
      {...VERBATIM}
      {...HINT_BELOW}
      label={t('form.alias')}
      placeholder={t('form.randomKey')}
      description={!form.errors.custom_alias && t('form.aliasHint')}
      {...form.getInputProps('custom_alias')}
    />
  )
}

export const SWITCHES = ['count_clicks', 'forward_query', 'force_preview', 'reuse_existing'] as const

export function SwitchField({ form, name }: FieldProps & { name: (typeof SWITCHES)[number] }): ReactNode {
  const { t } = useTranslation('links')
  return (
    <Checkbox
      label={t(`form.${name}.label`)}
      description={t(`form.${name}.hint`)}
      {...form.getInputProps(name, { type: 'checkbox' })}
    />
  )
}
