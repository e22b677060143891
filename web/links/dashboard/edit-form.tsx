import { useForm } from '@mantine/form'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Link } from '../../../src/contracts/links/links.ts'
import { api, apiPath } from '../../kit/api.ts'
import { ApiForm } from '../../kit/form.tsx'
import { FormActions } from '../../kit/form-actions.tsx'
import { toast } from '../../kit/toast.ts'
import { ExpiryFields, ForwardField, TitleField, UrlField } from './fields.tsx'
import { type LinkValues, RULES, toChange, valuesOf } from './link-values.ts'
import { useReloadLinks } from './use-links.ts'

export function EditForm({ link, onClose }: { link: Link; onClose(): void }): ReactNode {
  const { t } = useTranslation(['links', 'shell'])
  const reload = useReloadLinks()
  // Fixed on opening, since the list behind the dialog goes on refreshing.
  const [before] = useState(() => valuesOf(link))
  const form = useForm<LinkValues>({ initialValues: before, validate: RULES })

  async function save(values: LinkValues): Promise<void> {
    await api.patch(apiPath`/links/${link.short_key}`, toChange(values, before))
    await reload()
    onClose()
    toast(t('saved'))
  }

  return (
    <ApiForm form={form} onSubmit={save}>
      <UrlField form={form} data-autofocus />
      <TitleField form={form} />
      <ExpiryFields form={form} />
      <ForwardField form={form} />
      <FormActions submitLabel={t('shell:save')} isSubmitting={form.submitting} onCancel={onClose} />
    </ApiForm>
  )
}
