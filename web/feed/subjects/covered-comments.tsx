import { IconEyeOff } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Post } from '../../../src/contracts/feed/posts.ts'
import { EmptyState } from '../../kit/states.tsx'
import { Comments } from '../posts/comments.tsx'
import { useLook } from './use-look.ts'

/** A post's comments, which share its cover. */
export function CoveredComments({ post }: { post: Post }): ReactNode {
  const { t } = useTranslation('feed')
  const [isLooking] = useLook(post.id)
  if (post.is_covered && !isLooking) {
    return <EmptyState icon={IconEyeOff} title={t('spoiler.comments')} description={t('spoiler.commentsHint')} />
  }
  return <Comments postId={post.id} reveals={post.is_covered} />
}
