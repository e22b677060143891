import { Anchor, Badge, Box, Group, Text } from '@mantine/core'
import { Link } from '@tanstack/react-router'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Post } from '../../src/contracts/feed/posts.ts'
import type { PagedList } from '../kit/paged-list.tsx'
import { Time } from '../kit/time.tsx'
import { EndlessList } from './endless-list.tsx'
import classes from './feed.module.css'
import { LinkedText } from './linked-text.tsx'
import { AvatarLink } from './people/person-link.tsx'
import { PostMenu } from './post-menu.tsx'
import { VISIBILITY_ICONS } from './visibility.ts'

const FOLD_OVER_LINES = 14
const FOLD_OVER_LENGTH = 900

export function VisibilityBadge({ post: { visibility } }: { post: Post }): ReactNode {
  const { t } = useTranslation('feed')
  const Picture = VISIBILITY_ICONS[visibility]
  return (
    <Badge color="gray" leftSection={<Picture size={12} aria-hidden />}>
      {t(`visibility.${visibility}`)}
    </Badge>
  )
}

function PostRow({ post }: { post: Post }): ReactNode {
  const { t } = useTranslation('feed')
  const [isFolded, setFolded] = useState(true)
  const isLong = post.text.length > FOLD_OVER_LENGTH || post.text.split('\n').length > FOLD_OVER_LINES
  return (
    <article className={classes.row}>
      <AvatarLink person={post.author} />
      <Box flex={1} miw={0}>
        <Group gap={8} wrap="nowrap">
          <Group gap="0 8px" align="baseline" miw={0}>
            <Link to="/feed/people/$username" params={{ username: post.author.username }} className={classes.name}>
              <Text component="bdi" fw={650} truncate>
                {post.author.display_name}
              </Text>
            </Link>
            <Group gap={8} wrap="nowrap" align="baseline" miw={0}>
              <Text span size="sm" c="dimmed" truncate>
                @{post.author.username}
              </Text>
              <Link to="/feed/posts/$id" params={{ id: post.id }} className={classes.time}>
                <Time value={post.created_at} format="relative" />
              </Link>
            </Group>
          </Group>
          <PostMenu post={post} />
        </Group>
        <p className={classes.text} dir="auto" data-folded={(isLong && isFolded) || undefined}>
          <LinkedText text={post.text} />
        </p>
        {isLong && (
          <Anchor component="button" display="block" size="sm" py={2} onClick={() => setFolded(!isFolded)}>
            {t(isFolded ? 'post.showMore' : 'post.showLess')}
          </Anchor>
        )}
        {post.visibility !== 'public' && (
          <Group mt={6}>
            <VisibilityBadge post={post} />
          </Group>
        )}
      </Box>
    </article>
  )
}

export function PostList(props: { list: PagedList<Post>; empty: ReactNode; end: ReactNode }): ReactNode {
  return <EndlessList {...props}>{(post) => <PostRow post={post} />}</EndlessList>
}
