import { ActionIcon, Menu } from '@mantine/core'
import { IconDots, IconLink, IconTrash } from '@tabler/icons-react'
import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Post } from '../../src/contracts/feed/posts.ts'
import { ApiError, api, apiPath } from '../kit/api.ts'
import { askToConfirm } from '../kit/confirm.ts'
import { copyText } from '../kit/copy-button.tsx'
import { BASE_PATH } from '../kit/return-path.ts'
import { useSession } from '../kit/session.ts'
import { toast, toastError } from '../kit/toast.ts'
import { afterDeleting } from './cache.ts'

/** A post that is already gone, from another tab say, counts as deleted. */
async function deletePost(post: Post): Promise<void> {
  try {
    await api.delete(apiPath`/posts/${post.id}`)
  } catch (error) {
    if (!(error instanceof ApiError) || error.code !== 'post_not_found') throw error
  }
}

export function PostMenu({ post, onDeleted }: { post: Post; onDeleted?: () => Promise<void> }): ReactNode {
  const { t } = useTranslation(['feed', 'shell'])
  const isOwn = useSession().user?.id === post.author.id
  const removal = useMutation({
    mutationFn: deletePost,
    async onSuccess() {
      await onDeleted?.()
      toast(t('post.deleted'))
      await afterDeleting(post)
    },
    onError: toastError,
  })

  async function askToDelete(): Promise<void> {
    const question = { title: t('post.deleteTitle'), message: t('post.deleteMessage'), action: t('shell:delete') }
    if (await askToConfirm(question)) removal.mutate(post)
  }

  async function copyAddress(): Promise<void> {
    const isCopied = await copyText(`${location.origin}${BASE_PATH}/feed/posts/${post.id}`)
    toast(t(isCopied ? 'shell:copied' : 'shell:copyFailed'))
  }

  return (
    <Menu>
      <Menu.Target>
        <ActionIcon
          variant="subtle"
          color="gray"
          ml="auto"
          my={-2}
          style={{ alignSelf: 'flex-start' }}
          loading={removal.isPending}
          aria-label={t('post.menu')}
        >
          <IconDots size={18} aria-hidden />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item leftSection={<IconLink size={16} aria-hidden />} onClick={copyAddress}>
          {t('post.copyAddress')}
        </Menu.Item>
        {isOwn && (
          <Menu.Item color="red" leftSection={<IconTrash size={16} aria-hidden />} onClick={askToDelete}>
            {t('shell:delete')}
          </Menu.Item>
        )}
      </Menu.Dropdown>
    </Menu>
  )
}
