import { Box, Menu, UnstyledButton } from '@mantine/core'
import { IconArrowBackUp, IconMessageCircle, IconTrash } from '@tabler/icons-react'
import { useMutation } from '@tanstack/react-query'
import { type ReactNode, useRef } from 'react'
import { useTranslation } from 'react-i18next'
import type { Page } from '../../../src/contracts/common.ts'
import type { Comment } from '../../../src/contracts/feed/comments.ts'
import { api, apiPath } from '../../kit/api.ts'
import { askToConfirm } from '../../kit/confirm.ts'
import { LoginButton } from '../../kit/login-button.tsx'
import { usePagedList } from '../../kit/paged-list.tsx'
import { queryClient } from '../../kit/query-client.ts'
import { useSession } from '../../kit/session.ts'
import { EmptyState } from '../../kit/states.tsx'
import { Time } from '../../kit/time.tsx'
import { toast, toastError } from '../../kit/toast.ts'
import { COMMENTS, changePages, dropItems, POSTS } from '../cache.ts'
import { EndlessList } from '../endless-list.tsx'
import { HideMenuItems } from '../people/hide-menu-items.tsx'
import { AvatarLink } from '../people/person-link.tsx'
import { Folded } from '../text/folded.tsx'
import { RichText } from '../text/rich-text.tsx'
import { Byline } from './byline.tsx'
import { CommentForm, type CommentFormHandle } from './comment-form.tsx'
import { unlessGone } from './failures.ts'
import { MoreMenu } from './more-menu.tsx'
import classes from './posts.module.css'
import { ReportItems } from './report-items.tsx'

const recount = (postId: string): void => void queryClient.invalidateQueries({ queryKey: [...POSTS, postId] })

function CommentMenu({ comment: { id, post_id, author, can_delete } }: { comment: Comment }): ReactNode {
  const { t } = useTranslation(['feed', 'shell'])
  const { user } = useSession()
  const path = apiPath`/posts/${post_id}/comments/${id}`
  const removal = useMutation({
    mutationFn: () => api.delete(path).catch(unlessGone),
    onSuccess() {
      forget()
      toast(t('comments.deleted'))
    },
    onError: toastError,
  })

  function forget(): void {
    dropItems<Comment>([...COMMENTS, post_id], (each) => each.id === id)
    recount(post_id)
  }

  async function askToDelete(): Promise<void> {
    const question = { title: t('comments.deleteTitle'), message: t('post.deleteMessage'), action: t('shell:delete') }
    if (await askToConfirm(question)) removal.mutate()
  }

  return (
    <MoreMenu label={t('comments.menu')} isBusy={removal.isPending}>
      {user && user.id !== author.id && <HideMenuItems person={author} />}
      <ReportItems path={path} author={author} reportTitle={t('comments.reportTitle')} onTakenDown={forget} />
      {can_delete && (
        <Menu.Item color="red" leftSection={<IconTrash size={16} aria-hidden />} onClick={askToDelete}>
          {t('shell:delete')}
        </Menu.Item>
      )}
    </MoreMenu>
  )
}

function CommentRow({ comment, onReply }: { comment: Comment; onReply(): void }): ReactNode {
  const { t } = useTranslation('feed')
  const { user } = useSession()
  return (
    <article className={`${classes.comment} ${classes.columns}`}>
      <AvatarLink person={comment.author} />
      <Box flex={1} miw={0}>
        <Byline
          author={comment.author}
          time={
            <span className={classes.mark}>
              <Time value={comment.created_at} format="brief" />
            </span>
          }
        />
        <Folded id={comment.id}>
          <RichText text={comment.text} blockedLinks={comment.blocked_links} mentions={comment.mentions} />
        </Folded>
        <div className={classes.actions}>
          {user && user.id !== comment.author.id && (
            <UnstyledButton className={classes.action} onClick={onReply}>
              <IconArrowBackUp size={17} stroke={1.7} aria-hidden />
              {t('comments.reply')}
            </UnstyledButton>
          )}
          <div className={classes.last}>
            <CommentMenu comment={comment} />
          </div>
        </div>
      </Box>
    </article>
  )
}

export function Comments({ postId, reveals }: { postId: string; reveals: boolean }): ReactNode {
  const { t } = useTranslation('feed')
  const { user } = useSession()
  const form = useRef<CommentFormHandle>(null)
  const key = [...COMMENTS, postId]
  const list = usePagedList<Comment>(key, apiPath`/posts/${postId}/comments`, {
    query: { reveal: reveals || undefined },
  })
  // One that was written here comes again with the last page.
  const items = list.items.filter(({ id }, index, all) => all.findIndex((each) => each.id === id) === index)

  function add(comment: Comment): void {
    changePages<Page<Comment>>(key, (page, index, all) =>
      index === all.length - 1 ? { ...page, items: [...page.items, comment] } : page,
    )
    recount(postId)
    toast(t('comments.added'))
  }

  return (
    <>
      <div className={`${classes.padded} ${classes.ruled}`}>
        {user ? (
          <CommentForm ref={form} postId={postId} onAdded={add} />
        ) : (
          <LoginButton variant="light" radius="xl">
            {t('comments.logIn')}
          </LoginButton>
        )}
      </div>
      <EndlessList
        list={{ ...list, items }}
        empty={<EmptyState icon={IconMessageCircle} title={t('comments.none')} description={t('comments.noneHint')} />}
      >
        {(comment) => <CommentRow comment={comment} onReply={() => form.current?.mention(comment.author.username)} />}
      </EndlessList>
    </>
  )
}
