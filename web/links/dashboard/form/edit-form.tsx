import { Alert } from '@mantine/core'
import { useForm } from '@mantine/form'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Link } from '../../../../src/contracts/links/links.ts'
import { api } from '../../../kit/api.ts'
import { useDraft } from '../../../kit/draft.ts'
import { ApiForm } from '../../../kit/form.tsx'
import { FormActions } from '../../../kit/form-actions.tsx'
import { toast } from '../../../kit/toast.ts'
import { linkPath, useReloadLinks } from '../queries.ts'
import { UrlInput } from './fields.tsx'
import classes from './form.module.css'
import { Options } from './options.tsx'
import { checkValues, draftOf, type LinkValues, toChange, valuesOf } from './values.ts'

export function EditForm({ link, onClose }: { link: Link; onClose(): void }): ReactNode {
  const { t } = useTranslation(['links', 'shell'])
  const reload = useReloadLinks()
  const [draft, saveDraft, discardDraft] = useDraft<Partial<LinkValues>>(`links:edit:${link.short_url}`, {})
  // Fixed on opening, since the list behind the dialog goes on refreshing.
  const [{ before, isResumed }] = useState(() => ({ before: valuesOf(link), isResumed: Object.keys(draft).length > 0 }))
  const form = useForm<LinkValues>({
    initialValues: { ...before, ...draft },
    validate: (values) => checkValues(values, before),
    onValuesChange: (values) => saveDraft(draftOf(values, before)),
  })

  function finish(): void {
    discardDraft()
    onClose()
  }

  async function save(values: LinkValues): Promise<void> {
    await api.patch(linkPath(link), toChange(values, before))
    await reload()
    finish()
    toast(t('menu.saved'))
  }

  return (
    <ApiForm form={form} onSubmit={save}>
      {isResumed && <Alert role="note">{t('form.resumed')}</Alert>}
      <UrlInput data-autofocus {...form.getInputProps('url')} />
      <Options form={form} link={link} />
      <div className={classes.actions}>
        <FormActions submitLabel={t('shell:save')} isSubmitting={form.submitting} onCancel={finish} />
      </div>
    </ApiForm>
  )
}
