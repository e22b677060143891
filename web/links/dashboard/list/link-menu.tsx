import { ActionIcon, Menu, Modal } from '@mantine/core'
import { IconDotsVertical, IconLink, IconLinkOff, IconPencil, IconTrash } from '@tabler/icons-react'
import { useMutation } from '@tanstack/react-query'
import { type ReactNode, useRef, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Link } from '../../../src/contracts/links/links.ts'
import { api, apiPath } from '../../kit/api.ts'
import { askToConfirm } from '../../kit/confirm.ts'
import { toast, toastError } from '../../kit/toast.ts'
import { shortName } from '../addresses.ts'
import { EditForm } from './edit-form.tsx'
import { useReloadLinks } from './use-links.ts'

export function LinkMenu({ link, onDeleted }: { link: Link; onDeleted(): void }): ReactNode {
  const { t } = useTranslation(['links', 'shell'])
  const reload = useReloadLinks()
  const button = useRef<HTMLButtonElement>(null)
  const [isEditing, setIsEditing] = useState(false)
  const path = apiPath`/links/${link.short_key}`
  const name = shortName(link)

  const setActive = useMutation({
    mutationFn: (is_active: boolean) => api.patch(path, { is_active }),
    async onSuccess(_, isActive) {
      await reload()
      toast(t(isActive ? 'enabled' : 'disabled'))
    },
    onError: toastError,
  })
  const remove = useMutation({
    mutationFn: () => api.delete(path),
    async onSuccess() {
      onDeleted()
      await reload()
      toast(t('deleted'))
    },
    onError: toastError,
  })

  async function askAndDelete(): Promise<void> {
    const question = { title: t('deleteTitle', { name }), message: t('deleteMessage'), action: t('shell:delete') }
    if (await askToConfirm(question)) remove.mutate()
  }

  const Switch = link.is_active ? IconLinkOff : IconLink
  return (
    <>
      <Menu>
        <Menu.Target>
          <ActionIcon ref={button} variant="subtle" color="gray" size="lg" aria-label={t('actions', { name })}>
            <IconDotsVertical size={18} aria-hidden />
          </ActionIcon>
        </Menu.Target>
        {/* The item is about to go, and a dialog gives the focus back to whatever had it. */}
        <Menu.Dropdown miw={160} onClickCapture={() => button.current?.focus()}>
          <Menu.Item leftSection={<IconPencil size={16} aria-hidden />} onClick={() => setIsEditing(true)}>
            {t('shell:edit')}
          </Menu.Item>
          <Menu.Item leftSection={<Switch size={16} aria-hidden />} onClick={() => setActive.mutate(!link.is_active)}>
            {t(link.is_active ? 'disable' : 'enable')}
          </Menu.Item>
          <Menu.Divider />
          <Menu.Item color="red" leftSection={<IconTrash size={16} aria-hidden />} onClick={askAndDelete}>
            {t('shell:delete')}
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      <Modal
        opened={isEditing}
        onClose={() => setIsEditing(false)}
        title={t('editTitle', { name })}
        size="lg"
        closeOnClickOutside={false}
      >
        <EditForm link={link} onClose={() => setIsEditing(false)} />
      </Modal>
    </>
  )
}
