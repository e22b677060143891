import { Card, Group, Text } from '@mantine/core'
import { IconMessageOff } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { useNavigate, useParams } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Post } from '../../src/contracts/feed/posts.ts'
import { ApiError, api, apiPath } from '../kit/api.ts'
import { ButtonLink } from '../kit/links.tsx'
import { LoginButton } from '../kit/login-button.tsx'
import { useSession } from '../kit/session.ts'
import { EmptyState, QueryState } from '../kit/states.tsx'
import { Time } from '../kit/time.tsx'
import { POSTS } from './cache.ts'
import classes from './feed.module.css'
import { FeedPage } from './feed-page.tsx'
import { LinkedText } from './linked-text.tsx'
import { AvatarLink, NameLink } from './people/person-link.tsx'
import { VisibilityBadge } from './post-list.tsx'
import { PostMenu } from './post-menu.tsx'

function WholePost({ post }: { post: Post }): ReactNode {
  const navigate = useNavigate()
  return (
    <Card component="article">
      <Group gap={12} wrap="nowrap">
        <AvatarLink person={post.author} />
        <NameLink person={post.author} />
        <PostMenu post={post} onDeleted={() => navigate({ to: '/feed', replace: true })} />
      </Group>
      <Text className={classes.text} dir="auto" fz="lg" my="md">
        <LinkedText text={post.text} />
      </Text>
      <Group gap="sm">
        <Text size="sm" c="dimmed">
          <Time value={post.created_at} />
        </Text>
        <VisibilityBadge post={post} />
      </Group>
    </Card>
  )
}

function MissingPost(): ReactNode {
  const { t } = useTranslation('feed')
  const { user } = useSession()
  return (
    <Card padding={0}>
      <EmptyState
        icon={IconMessageOff}
        title={t('post.missing')}
        description={t('errors.post_not_found')}
        action={user ? <ButtonLink to="/feed">{t('post.toTimeline')}</ButtonLink> : <LoginButton />}
      />
    </Card>
  )
}

export function PostPage(): ReactNode {
  const { t } = useTranslation('feed')
  const { id } = useParams({ from: '/feed/posts/$id' })
  const query = useQuery({ queryKey: [...POSTS, id], queryFn: () => api.get<Post>(apiPath`/posts/${id}`) })
  const isMissing = query.error instanceof ApiError && query.error.status === 404
  const name = isMissing ? undefined : query.data?.author.display_name
  return (
    <FeedPage title={name ? t('post.titleBy', { name }) : t('post.title')}>
      {isMissing ? <MissingPost /> : <QueryState query={query}>{(post) => <WholePost post={post} />}</QueryState>}
    </FeedPage>
  )
}
