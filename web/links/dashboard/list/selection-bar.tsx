import { Button, Checkbox, Group, MultiSelect } from '@mantine/core'
import { useForm } from '@mantine/form'
import { useMutation } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { BulkChange, BulkResults } from '../../../../src/contracts/links/bulk.ts'
import type { Link } from '../../../../src/contracts/links/links.ts'
import { api } from '../../../kit/api.ts'
import { askToConfirm } from '../../../kit/confirm.ts'
import { CopyButton } from '../../../kit/copy-button.tsx'
import { ApiForm } from '../../../kit/form.tsx'
import { FormActions } from '../../../kit/form-actions.tsx'
import { toast, toastError, toastFailure } from '../../../kit/toast.ts'
import { shareableUrl } from '../../addresses.ts'
import { inBulk } from '../bulk.ts'
import { Dialog } from '../dialog.tsx'
import { TagsField } from '../form/fields.tsx'
import { ExpiryFields } from '../form/limit-fields.tsx'
import { BLANK, checkExpiry, expiryOf, type LinkValues } from '../form/values.ts'
import { useReloadLinks } from '../queries.ts'
import { useLinkActions } from './actions.ts'
import classes from './list.module.css'

type Change = Omit<BulkChange, 'links'>

interface ChangeFormProps {
  links: Link[]
  onSubmit(change: Change): Promise<void>
  onClose(): void
}

function ChangeForm({ links, onSubmit, onClose }: ChangeFormProps): ReactNode {
  const { t } = useTranslation(['links', 'shell'])
  const form = useForm<LinkValues>({
    initialValues: { ...BLANK, lifetime: '' },
    validate: (values) => ({ expires_at: checkExpiry(values) }),
  })
  const [removed, setRemoved] = useState<string[]>([])
  const present = [...new Set(links.flatMap(({ tags }) => tags))].sort()

  async function save(values: LinkValues): Promise<void> {
    await onSubmit({ add_tags: values.tags, remove_tags: removed, ...(values.lifetime && expiryOf(values)) })
    onClose()
  }

  return (
    <ApiForm form={form} onSubmit={save}>
      <TagsField
        label={t('selection.addTags')}
        {...form.getInputProps('tags')}
        data-path="add_tags"
        error={form.errors.add_tags}
      />
      {present.length > 0 && (
        <MultiSelect label={t('selection.removeTags')} data={present} value={removed} onChange={setRemoved} />
      )}
      <ExpiryFields form={form} keepLabel={t('selection.keep')} />
      <FormActions submitLabel={t('shell:save')} isSubmitting={form.submitting} onCancel={onClose} />
    </ApiForm>
  )
}

interface SelectionBarProps {
  shown: Link[]
  selected: Link[]
  onSelect(links: Link[]): void
}

export function SelectionBar({ shown, selected, onSelect }: SelectionBarProps): ReactNode {
  const { t } = useTranslation(['links', 'shell'])
  const { forget } = useLinkActions()
  const reload = useReloadLinks()
  const [isChanging, setIsChanging] = useState(false)
  const count = selected.length

  /** The links that could not be changed stay selected. */
  async function apply(change: Change | 'delete'): Promise<void> {
    const outcomes = await inBulk(selected, (some) => {
      const links = some.map(({ short_key, domain }) => ({ short_key, domain }))
      return change === 'delete'
        ? api.post<BulkResults>('/links/delete', { links })
        : api.patch<BulkResults>('/links', { links, ...change })
    })
    const failed = outcomes.filter(({ failure }) => failure)
    if (change === 'delete') forget(outcomes.flatMap(({ item, failure }) => (failure ? [] : item)))
    await reload()
    onSelect(failed.map(({ item }) => item))
    if (failed[0]) toastFailure(t('selection.failed', { count: failed.length, reason: failed[0].failure }))
    else toast(t(change === 'delete' ? 'selection.deleted' : 'selection.changed', { count }))
  }
  const { mutate, isPending } = useMutation({ mutationFn: apply, onError: toastError })

  async function askAndDelete(): Promise<void> {
    const question = {
      title: t('selection.deleteTitle', { count }),
      message: t('menu.deleteMessage'),
      action: t('shell:delete'),
    }
    if (await askToConfirm(question)) mutate('delete')
  }

  const small = { variant: 'default', size: 'xs', disabled: isPending }
  return (
    <Group gap="xs" className={classes.selection} role="group" aria-label={t('selection.label')}>
      <Checkbox
        me="auto"
        label={count > 0 ? t('selection.count', { count }) : t('selection.all')}
        checked={count === shown.length}
        indeterminate={count > 0 && count < shown.length}
        onChange={() => onSelect(count === shown.length ? [] : shown)}
      />
      {count > 0 && (
        <Group gap={6}>
          <CopyButton value={selected.map((link) => shareableUrl(link)).join('\n')} />
          <Button {...small} onClick={() => setIsChanging(true)}>
            {t('selection.change')}
          </Button>
          {selected.some(({ is_active }) => !is_active) && (
            <Button {...small} onClick={() => mutate({ is_active: true })}>
              {t('menu.enable')}
            </Button>
          )}
          {selected.some(({ is_active }) => is_active) && (
            <Button {...small} onClick={() => mutate({ is_active: false })}>
              {t('menu.disable')}
            </Button>
          )}
          <Button {...small} variant="light" color="red" onClick={askAndDelete}>
            {t('shell:delete')}
          </Button>
        </Group>
      )}
      <Dialog title={t('selection.count', { count })} onClose={() => setIsChanging(false)}>
        {isChanging && <ChangeForm links={selected} onSubmit={apply} onClose={() => setIsChanging(false)} />}
      </Dialog>
    </Group>
  )
}
