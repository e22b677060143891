import { Button, Group, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Domain, DomainChange } from '../../../src/contracts/links/domains.ts'
import { api, apiPath } from '../../kit/api.ts'
import { ApiForm } from '../../kit/form.tsx'
import { completeUrl } from '../addresses.ts'
import { useDone } from './use-domains.ts'

interface FallbackFormProps {
  /** The form has a field for each of these. */
  current: DomainChange
  save(change: DomainChange): Promise<DomainChange>
}

export function FallbackForm({ current, save }: FallbackFormProps): ReactNode {
  const { t } = useTranslation(['links', 'shell'])
  const done = useDone()
  const fields = Object.keys(current) as (keyof DomainChange)[]
  const asTyped = (urls: DomainChange): Record<string, string> =>
    Object.fromEntries(fields.map((field) => [field, urls[field] ?? '']))
  const form = useForm({ initialValues: asTyped(current) })

  async function submit(values: Record<string, string>): Promise<void> {
    const change = Object.fromEntries(fields.map((field) => [field, completeUrl(values[field] ?? '') || null]))
    form.setValues(asTyped(await save(change)))
    await done(t('domains.saved'))
  }

  return (
    <ApiForm form={form} onSubmit={submit}>
      {fields.map((field) => (
        <TextInput
          key={field}
          label={t(`domains.${field}.label`)}
          description={t(`domains.${field}.hint`)}
          inputMode="url"
          placeholder="https://example.org/"
          maw={560}
          {...form.getInputProps(field)}
        />
      ))}
      <Group>
        <Button type="submit" variant="default" loading={form.submitting}>
          {t('shell:save')}
        </Button>
      </Group>
    </ApiForm>
  )
}

export function DomainFallbacks({ domain: { id, root_url, not_found_url } }: { domain: Domain }): ReactNode {
  return (
    <FallbackForm
      current={{ root_url, not_found_url }}
      save={(change) => api.patch(apiPath`/link-domains/${id}`, change)}
    />
  )
}
