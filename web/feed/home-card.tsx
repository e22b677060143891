import { Box, Group, Stack, Text } from '@mantine/core'
import { Link } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Post } from '../../src/contracts/feed/posts.ts'
import { PersonAvatar } from '../kit/avatar.tsx'
import { TextLink } from '../kit/links.tsx'
import { usePagedList } from '../kit/paged-list.tsx'
import { ErrorState, LoadingState } from '../kit/states.tsx'
import { Time } from '../kit/time.tsx'
import { POST_LISTS } from './cache.ts'
import classes from './feed.module.css'

const SHOWN_POSTS = 3

function Excerpt({ post }: { post: Post }): ReactNode {
  const { t } = useTranslation('feed')
  return (
    <Link to="/feed/posts/$id" params={{ id: post.id }} className={classes.excerpt}>
      <PersonAvatar person={post.author} size={28} />
      <Box miw={0}>
        <Group gap={6} wrap="nowrap" align="baseline">
          <Text component="bdi" size="sm" fw={600} truncate>
            {post.author.display_name}
          </Text>
          <Text size="xs" c="dimmed" flex="none">
            <Time value={post.created_at} format="relative" />
          </Text>
        </Group>
        <Text size="sm" lineClamp={2} dir="auto">
          {post.text || t('timeline.imagesOnly', { count: post.media.length })}
        </Text>
      </Box>
    </Link>
  )
}

export function HomeCard(): ReactNode {
  const { t } = useTranslation('feed')
  const { items, query } = usePagedList<Post>(POST_LISTS, '/feed', { query: { order: 'latest', limit: SHOWN_POSTS } })
  if (!query.data) return query.error ? <ErrorState error={query.error} onRetry={query.refetch} /> : <LoadingState />
  if (items.length === 0) {
    return (
      <Stack gap={4} align="flex-start">
        <Text size="sm" c="dimmed">
          {t('timeline.emptyHint')}
        </Text>
        <TextLink to="/feed/people" size="sm" underline="always">
          {t('timeline.findPeople')}
        </TextLink>
      </Stack>
    )
  }
  return (
    <Stack gap="sm">
      {items.map((post) => (
        <Excerpt key={post.id} post={post} />
      ))}
    </Stack>
  )
}
