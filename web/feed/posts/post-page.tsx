import { Box, Card, Group, Tabs } from '@mantine/core'
import { IconMessageOff } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { useNavigate, useParams } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Post } from '../../../src/contracts/feed/posts.ts'
import { useAddressChoice } from '../../kit/address-state.ts'
import { ApiError, api, apiPath } from '../../kit/api.ts'
import { ButtonLink } from '../../kit/links.tsx'
import { LoginButton } from '../../kit/login-button.tsx'
import { useSession } from '../../kit/session.ts'
import { EmptyState, QueryState } from '../../kit/states.tsx'
import { Time } from '../../kit/time.tsx'
import { PostCard } from '../activity/post-card.tsx'
import { changeListedPost, dropPost, POSTS } from '../cache.ts'
import shared from '../feed.module.css'
import { FeedPage } from '../feed-page.tsx'
import { AvatarLink, NameLink } from '../people/person-link.tsx'
import { CoveredComments } from '../subjects/covered-comments.tsx'
import { SpoilerCover } from '../subjects/spoiler-cover.tsx'
import { RichText } from '../text/rich-text.tsx'
import { PostMarks } from './byline.tsx'
import { isPostGone } from './failures.ts'
import { ImageGrid } from './image-grid.tsx'
import { Likers } from './likers.tsx'
import { PostActions } from './post-actions.tsx'
import { PostMenu } from './post-menu.tsx'
import classes from './posts.module.css'

/** What the server says here is newer than the lists that the reader goes back to. */
async function readPost(id: string): Promise<Post> {
  try {
    const post = await api.get<Post>(apiPath`/posts/${id}`)
    changeListedPost(id, post)
    return post
  } catch (error) {
    if (isPostGone(error)) dropPost(id)
    throw error
  }
}

function WholePost({ post }: { post: Post }): ReactNode {
  const navigate = useNavigate()
  return (
    <Card component="article" padding={0}>
      <Box className={classes.padded} pb={6}>
        <div className={classes.columns}>
          <AvatarLink person={post.author} />
          <NameLink person={post.author} />
        </div>
        <SpoilerCover post={post}>
          {(post) => (
            <>
              <Box fz="lg" mt="sm">
                <RichText text={post.text} blockedLinks={post.blocked_links} mentions={post.mentions} />
              </Box>
              <ImageGrid media={post.media} />
            </>
          )}
        </SpoilerCover>
        <PostCard post={post} />
        <Group gap={8} mt="sm" fz="sm" c="dimmed">
          <Time value={post.created_at} />
          <PostMarks post={post} />
        </Group>
        <PostActions post={post}>
          <PostMenu post={post} onDeleted={() => navigate({ to: '/feed', replace: true })} />
        </PostActions>
      </Box>
    </Card>
  )
}

function Reactions({ post }: { post: Post }): ReactNode {
  const { t } = useTranslation('feed')
  const { user } = useSession()
  const [tab, setTab] = useAddressChoice('tab', ['comments', 'likes'])
  return (
    <Card id="comments" padding={0} className={shared.unclipped}>
      <Tabs value={user ? tab : 'comments'} onChange={setTab} keepMounted={false} classNames={{ tab: shared.tab }}>
        <Tabs.List grow>
          <Tabs.Tab value="comments">{t('post.commentsTab')}</Tabs.Tab>
          {user && <Tabs.Tab value="likes">{t('post.likesTab')}</Tabs.Tab>}
        </Tabs.List>
        <Tabs.Panel value="comments">
          <CoveredComments post={post} />
        </Tabs.Panel>
        <Tabs.Panel value="likes">
          <Likers postId={post.id} />
        </Tabs.Panel>
      </Tabs>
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
  const query = useQuery({ queryKey: [...POSTS, id], queryFn: () => readPost(id) })
  const isMissing = query.error instanceof ApiError && query.error.status === 404
  const name = isMissing ? undefined : query.data?.author.display_name
  return (
    <FeedPage key={id} title={name ? t('post.titleBy', { name }) : t('post.title')}>
      {isMissing ? (
        <MissingPost />
      ) : (
        <QueryState query={query}>
          {(post) => (
            <>
              <WholePost post={post} />
              <Reactions post={post} />
            </>
          )}
        </QueryState>
      )}
    </FeedPage>
  )
}
