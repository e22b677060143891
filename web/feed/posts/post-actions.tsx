import { UnstyledButton } from '@mantine/core'
import { IconHeart, IconHeartFilled, IconMessageCircle } from '@tabler/icons-react'
import { useMutation } from '@tanstack/react-query'
import { Link, useNavigate } from '@tanstack/react-router'
import { type ReactNode, useRef, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { LikeState } from '../../../src/contracts/feed/comments.ts'
import type { Post } from '../../../src/contracts/feed/posts.ts'
import { api, apiPath } from '../../kit/api.ts'
import { useReturnSearch } from '../../kit/login-button.tsx'
import { queryClient } from '../../kit/query-client.ts'
import { useSession } from '../../kit/session.ts'
import { changePost, LIKERS } from '../cache.ts'
import { showFailure } from './failures.ts'
import classes from './posts.module.css'

function Count({ value }: { value: number }): ReactNode {
  const { language } = useTranslation().i18n
  return value > 0 && value.toLocaleString(language)
}

/** Shows a press at once. Presses reach the server in their order, and a failure puts back what it last said. */
function useLike(post: Post): LikeState & { toggle(): void } {
  const [wanted, setWanted] = useState<boolean>()
  const unanswered = useRef(0)
  const path = apiPath`/posts/${post.id}/like`
  const { mutate } = useMutation({
    scope: { id: path },
    mutationFn: (likes: boolean) => (likes ? api.put<LikeState>(path) : api.delete<LikeState>(path)),
    onSuccess(state) {
      changePost(post.id, state)
      void queryClient.invalidateQueries({ queryKey: [...LIKERS, post.id] })
    },
    onError: (error) => showFailure(post.id, error),
    // The cache tells its readers in a task of its own, and the button must not flick back before then.
    onSettled: () => void setTimeout(() => --unanswered.current === 0 && setWanted(undefined)),
  })
  const liked_by_me = wanted ?? post.liked_by_me
  return {
    liked_by_me,
    like_count: Math.max(0, post.like_count + Number(liked_by_me) - Number(post.liked_by_me)),
    toggle() {
      unanswered.current++
      setWanted(!liked_by_me)
      mutate(!liked_by_me)
    },
  }
}

function LikeButton({ post }: { post: Post }): ReactNode {
  const { t } = useTranslation('feed')
  const { user } = useSession()
  const navigate = useNavigate()
  const search = useReturnSearch()
  const { liked_by_me, like_count, toggle } = useLike(post)
  const Heart = liked_by_me ? IconHeartFilled : IconHeart
  return (
    <UnstyledButton
      className={classes.action}
      aria-label={t('post.like', { count: like_count })}
      aria-pressed={liked_by_me}
      onClick={user ? toggle : () => navigate({ to: '/login', search })}
    >
      <Heart size={19} stroke={1.7} aria-hidden />
      <Count value={like_count} />
    </UnstyledButton>
  )
}

/** The row below a post. `children` go at its far end. */
export function PostActions({ post, children }: { post: Post; children: ReactNode }): ReactNode {
  const { t } = useTranslation('feed')
  return (
    <div className={classes.actions}>
      <Link
        to="/feed/posts/$id"
        params={{ id: post.id }}
        hash="comments"
        className={classes.action}
        aria-label={t('post.comments', { count: post.comment_count })}
      >
        <IconMessageCircle size={19} stroke={1.7} aria-hidden />
        <Count value={post.comment_count} />
      </Link>
      <LikeButton post={post} />
      <div className={classes.last}>{children}</div>
    </div>
  )
}
