import { IconHeart } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Post } from '../../../src/contracts/feed/posts.ts'
import { apiPath } from '../../kit/api.ts'
import { usePagedList } from '../../kit/paged-list.tsx'
import { EmptyState } from '../../kit/states.tsx'
import { LIKERS } from '../cache.ts'
import { EndlessList } from '../endless-list.tsx'
import { AvatarLink, NameLink } from '../people/person-link.tsx'
import classes from './posts.module.css'

export function Likers({ postId }: { postId: string }): ReactNode {
  const { t } = useTranslation('feed')
  const list = usePagedList<Post['author']>([...LIKERS, postId], apiPath`/posts/${postId}/likes`)
  return (
    <EndlessList list={list} empty={<EmptyState icon={IconHeart} title={t('post.noLikes')} />}>
      {(person) => (
        <div className={`${classes.padded} ${classes.columns}`}>
          <AvatarLink person={person} />
          <NameLink person={person} />
        </div>
      )}
    </EndlessList>
  )
}
