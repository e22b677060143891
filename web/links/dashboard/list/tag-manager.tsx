import { Box, Group, Stack, Text, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { IconPencil, IconTag, IconTrash } from '@tabler/icons-react'
import { useMutation } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { TagCount, TagProgress } from '../../../../src/contracts/links/tags.ts'
import { useAddressState } from '../../../kit/address-state.ts'
import { api } from '../../../kit/api.ts'
import { askToConfirm } from '../../../kit/confirm.ts'
import { ApiForm, required } from '../../../kit/form.tsx'
import { FormActions } from '../../../kit/form-actions.tsx'
import { TextLink } from '../../../kit/links.tsx'
import { ListState } from '../../../kit/paged-list.tsx'
import { EmptyState } from '../../../kit/states.tsx'
import { toast, toastError } from '../../../kit/toast.ts'
import { EntryButton } from '../form/list-controls.tsx'
import { useReloadLinks, useTags } from '../queries.ts'

function TagEntry({ tag: { name, link_count }, domain }: { tag: TagCount; domain: string | undefined }): ReactNode {
  const { t } = useTranslation(['links', 'shell'])
  const reload = useReloadLinks()
  const [filtered, setFiltered] = useAddressState('tag')
  const [isRenaming, setIsRenaming] = useState(false)
  const form = useForm({ initialValues: { name }, validate: { name: required } })
  const query = { tag: name, domain }

  async function finish({ is_done }: TagProgress, newName: string): Promise<void> {
    if (filtered === name) setFiltered(newName)
    await reload()
    setIsRenaming(false)
    toast(t(is_done ? 'tagging.done' : 'tagging.underWay'))
  }
  const rename = async (change: { name: string }): Promise<void> =>
    finish(await api.patch<TagProgress>('/link-tags', change, { query }), change.name.trim())
  const remove = useMutation({
    mutationFn: async () => finish(await api.delete<TagProgress>('/link-tags', { query }), ''),
    onError: toastError,
  })

  async function askAndDelete(): Promise<void> {
    const question = {
      title: t('tagging.delete', { name }),
      message: t('tagging.deleteMessage'),
      action: t('shell:delete'),
    }
    if (await askToConfirm(question)) remove.mutate()
  }

  if (isRenaming) {
    return (
      <ApiForm form={form} onSubmit={rename}>
        <TextInput
          autoFocus
          label={t('tagging.newName', { name })}
          description={t('tagging.mergeHint')}
          {...form.getInputProps('name')}
        />
        <FormActions
          submitLabel={t('shell:save')}
          isSubmitting={form.submitting}
          onCancel={() => setIsRenaming(false)}
        />
      </ApiForm>
    )
  }
  return (
    <Group gap={4} wrap="nowrap">
      <Box flex={1} miw={0}>
        <Text size="sm" fw={600} truncate>
          {name}
        </Text>
        <Text size="xs" c="dimmed">
          {t('tagging.links', { count: link_count })} ·{' '}
          <TextLink to="/links/stats" search={query} inherit underline="always">
            {t('places.stats')}
          </TextLink>
        </Text>
      </Box>
      <EntryButton icon={IconPencil} label={t('tagging.rename', { name })} onClick={() => setIsRenaming(true)} />
      <EntryButton icon={IconTrash} label={t('tagging.delete', { name })} onClick={askAndDelete} />
    </Group>
  )
}

export function TagManager({ domain }: { domain: string | undefined }): ReactNode {
  const { t } = useTranslation('links')
  const empty = <EmptyState icon={IconTag} title={t('tagging.none')} description={t('tagging.noneHint')} />
  return (
    <ListState list={useTags(domain)} empty={empty}>
      {(tags) => (
        <Stack component="ul" gap="sm" m={0} p={0}>
          {tags.map((tag) => (
            <Box component="li" key={tag.name} display="block">
              <TagEntry tag={tag} domain={domain} />
            </Box>
          ))}
        </Stack>
      )}
    </ListState>
  )
}
