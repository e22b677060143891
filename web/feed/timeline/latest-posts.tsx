import { Card, Center, Stack, VisuallyHidden } from '@mantine/core'
import { IconUsersPlus } from '@tabler/icons-react'
import { type ReactNode, useId } from 'react'
import { useTranslation } from 'react-i18next'
import type { Post } from '../../../src/contracts/feed/posts.ts'
import { ButtonLink } from '../../kit/links.tsx'
import { usePagedList } from '../../kit/paged-list.tsx'
import { EmptyState, ErrorState, LoadingState } from '../../kit/states.tsx'
import { POST_LISTS } from '../cache.ts'
import { Composer } from '../composer/composer.tsx'
import classes from '../feed.module.css'
import { PostRow } from '../posts/post-row.tsx'

const SHOWN_POSTS = 5

function Posts(): ReactNode {
  const { t } = useTranslation('feed')
  const { items, query } = usePagedList<Post>(POST_LISTS, '/feed', { query: { order: 'latest', limit: SHOWN_POSTS } })
  if (!query.data) return query.error ? <ErrorState error={query.error} onRetry={query.refetch} /> : <LoadingState />
  if (items.length === 0 && !query.hasNextPage) {
    return (
      <EmptyState
        icon={IconUsersPlus}
        color="brand"
        title={t('timeline.empty')}
        description={t('timeline.emptyHint')}
        action={<ButtonLink to="/feed/people">{t('timeline.findPeople')}</ButtonLink>}
      />
    )
  }
  return (
    <>
      <ul className={classes.list}>
        {items.map((post) => (
          <li key={post.id}>
            <PostRow post={post} />
          </li>
        ))}
      </ul>
      <Center className={classes.end} p="md">
        <ButtonLink to="/feed" variant="light" radius="xl">
          {t('timeline.open')}
        </ButtonLink>
      </Center>
    </>
  )
}

/** For the home page. It ends, so that a phone reaches the cards below it. */
export function LatestPosts(): ReactNode {
  const { t } = useTranslation('feed')
  const id = useId()
  return (
    <Stack component="section" aria-labelledby={id} gap="sm">
      <VisuallyHidden component="h2" id={id}>
        {t('name')}
      </VisuallyHidden>
      <Card padding={0} className={classes.unclipped}>
        <Composer />
      </Card>
      <Card padding={0} className={classes.unclipped}>
        <Posts />
      </Card>
    </Stack>
  )
}
