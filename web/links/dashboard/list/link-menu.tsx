import { ActionIcon, Menu } from '@mantine/core'
import {
  IconChartBar,
  IconDotsVertical,
  IconEye,
  IconLink,
  IconLinkOff,
  IconPencil,
  IconQrcode,
  IconTrash,
} from '@tabler/icons-react'
import { useMutation } from '@tanstack/react-query'
import { Link as RouterLink } from '@tanstack/react-router'
import { type ReactNode, useRef } from 'react'
import { useTranslation } from 'react-i18next'
import type { Link } from '../../../../src/contracts/links/links.ts'
import { api } from '../../../kit/api.ts'
import { askToConfirm } from '../../../kit/confirm.ts'
import { toast, toastError } from '../../../kit/toast.ts'
import { shareableUrl, shortName } from '../../addresses.ts'
import { linkPath, useReloadLinks } from '../queries.ts'
import { useLinkActions } from './actions.ts'

export function StatsLink({
  link,
  ...props
}: {
  link: Link
  className?: string
  title?: string
  children?: ReactNode
}): ReactNode {
  return (
    <RouterLink to="/links/stats/$key" params={{ key: link.short_key }} search={{ domain: link.domain }} {...props} />
  )
}

export function LinkMenu({ link }: { link: Link }): ReactNode {
  const { t } = useTranslation(['links', 'shell'])
  const actions = useLinkActions()
  const reload = useReloadLinks()
  const button = useRef<HTMLButtonElement>(null)
  const name = shortName(link)

  const setActive = useMutation({
    mutationFn: (is_active: boolean) => api.patch(linkPath(link), { is_active }),
    async onSuccess(_, isActive) {
      await reload()
      toast(t(isActive ? 'menu.enabled' : 'menu.disabled'))
    },
    onError: toastError,
  })
  const remove = useMutation({
    mutationFn: () => api.delete(linkPath(link)),
    async onSuccess() {
      actions.forget([link])
      await reload()
      toast(t('menu.deleted'))
    },
    onError: toastError,
  })

  async function askAndDelete(): Promise<void> {
    const question = {
      title: t('menu.deleteTitle', { name }),
      message: t('menu.deleteMessage'),
      action: t('shell:delete'),
    }
    if (await askToConfirm(question)) remove.mutate()
  }

  const Switch = link.is_active ? IconLinkOff : IconLink
  const isLocked = link.status === 'taken_down'
  return (
    <Menu>
      <Menu.Target>
        <ActionIcon ref={button} variant="subtle" color="gray" size="lg" aria-label={t('menu.label', { name })}>
          <IconDotsVertical size={18} aria-hidden />
        </ActionIcon>
      </Menu.Target>
      {/* The item is about to go, and a dialog gives the focus back to whatever had it. */}
      <Menu.Dropdown miw={180} onClickCapture={() => button.current?.focus()}>
        <Menu.Item
          leftSection={<IconPencil size={16} aria-hidden />}
          disabled={isLocked}
          onClick={() => actions.edit(link)}
        >
          {t('shell:edit')}
        </Menu.Item>
        <Menu.Item leftSection={<IconChartBar size={16} aria-hidden />} component={StatsLink} link={link}>
          {t('places.stats')}
        </Menu.Item>
        <Menu.Item leftSection={<IconQrcode size={16} aria-hidden />} onClick={() => actions.showQr(link)}>
          {t('qr.name')}
        </Menu.Item>
        <Menu.Item
          leftSection={<IconEye size={16} aria-hidden />}
          component="a"
          href={`${shareableUrl(link)}+`}
          target="_blank"
          rel="noreferrer"
        >
          {t('menu.preview')}
        </Menu.Item>
        <Menu.Divider />
        <Menu.Item
          leftSection={<Switch size={16} aria-hidden />}
          disabled={isLocked}
          onClick={() => setActive.mutate(!link.is_active)}
        >
          {t(link.is_active ? 'menu.disable' : 'menu.enable')}
        </Menu.Item>
        <Menu.Item color="red" leftSection={<IconTrash size={16} aria-hidden />} onClick={askAndDelete}>
          {t('shell:delete')}
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  )
}
