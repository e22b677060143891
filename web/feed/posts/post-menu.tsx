import { Menu } from '@mantine/core'
import { IconPencil, IconShare, IconTrash } from '@tabler/icons-react'
import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Post } from '../../../src/contracts/feed/posts.ts'
import { api, apiPath } from '../../kit/api.ts'
import { askToConfirm } from '../../kit/confirm.ts'
import { showDialog } from '../../kit/dialog.ts'
import { useSession } from '../../kit/session.ts'
import { openShare } from '../../kit/share/share-button.tsx'
import { toast, toastError } from '../../kit/toast.ts'
import { afterDeleting } from '../cache.ts'
import { HideMenuItems } from '../people/hide-menu-items.tsx'
import { EditDialog } from './edit-dialog.tsx'
import { unlessGone } from './failures.ts'
import { MoreMenu } from './more-menu.tsx'
import { ReportItems } from './report-items.tsx'

interface PostMenuProps {
  post: Post
  onDeleted?: () => Promise<void>
  /** Items that come first. */
  children?: ReactNode
}

export function PostMenu({ post, onDeleted, children }: PostMenuProps): ReactNode {
  const { t } = useTranslation(['feed', 'shell'])
  const { user } = useSession()
  const path = apiPath`/posts/${post.id}`
  const removal = useMutation({
    mutationFn: () => api.delete(path).catch(unlessGone),
    async onSuccess() {
      toast(t('post.deleted'))
      await forget()
    },
    onError: toastError,
  })

  async function forget(): Promise<void> {
    await onDeleted?.()
    await afterDeleting(post)
  }

  async function askToDelete(): Promise<void> {
    const question = { title: t('post.deleteTitle'), message: t('post.deleteMessage'), action: t('shell:delete') }
    if (await askToConfirm(question)) removal.mutate()
  }

  const share = (): void =>
    openShare({
      kind: 'post',
      id: post.id,
      path: `/feed/posts/${post.id}`,
      title: t('post.titleBy', { name: post.author.display_name }),
      isRestricted: post.visibility !== 'public',
      isShut: post.subject !== null && !post.about?.is_open,
    })

  const edit = (): void => showDialog((close) => <EditDialog post={post} onClose={close} />)

  return (
    <MoreMenu label={t('post.menu')} isBusy={removal.isPending}>
      {children}
      <Menu.Item leftSection={<IconShare size={16} aria-hidden />} onClick={share}>
        {t('shell:share')}
      </Menu.Item>
      {user?.id === post.author.id && (
        <>
          <Menu.Item leftSection={<IconPencil size={16} aria-hidden />} onClick={edit}>
            {t('post.edit')}
          </Menu.Item>
          <Menu.Item color="red" leftSection={<IconTrash size={16} aria-hidden />} onClick={askToDelete}>
            {t('shell:delete')}
          </Menu.Item>
        </>
      )}
      {user && user.id !== post.author.id && (
        <>
          <Menu.Divider />
          <HideMenuItems person={post.author} />
        </>
      )}
      <ReportItems path={path} author={post.author} reportTitle={t('post.reportTitle')} onTakenDown={forget} />
    </MoreMenu>
  )
}
