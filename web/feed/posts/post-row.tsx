import { Box } from '@mantine/core'
import { Link, useNavigate } from '@tanstack/react-router'
import type { MouseEvent, ReactNode } from 'react'
import type { Post } from '../../../src/contracts/feed/posts.ts'
import { Time } from '../../kit/time.tsx'
import { PostCard } from '../activity/post-card.tsx'
import { AvatarLink } from '../people/person-link.tsx'
import { SpoilerCover } from '../subjects/spoiler-cover.tsx'
import { Folded } from '../text/folded.tsx'
import { RichText } from '../text/rich-text.tsx'
import { Byline, PostMarks } from './byline.tsx'
import { ImageGrid } from './image-grid.tsx'
import { PostActions } from './post-actions.tsx'
import { PostMenu } from './post-menu.tsx'
import classes from './posts.module.css'

/** Not a press on one of its controls, in its menu, or at the end of selecting its text. */
function isPlainClick({ target, currentTarget, ctrlKey, metaKey, shiftKey }: MouseEvent): boolean {
  if (ctrlKey || metaKey || shiftKey || getSelection()?.isCollapsed === false) return false
  return target instanceof Element && currentTarget.contains(target) && !target.closest('a, button, code')
}

interface PostRowProps {
  post: Post
  /** Above the author's name. */
  label?: ReactNode
  menuItems?: ReactNode
}

/** A click opens the post. For the keyboard, its time is the link. */
export function PostRow({ post, label, menuItems }: PostRowProps): ReactNode {
  const navigate = useNavigate()
  const address = { to: '/feed/posts/$id', params: { id: post.id } } as const
  return (
    <Box component="article" className={classes.post} onClick={(event) => isPlainClick(event) && navigate(address)}>
      {label}
      <div className={classes.columns}>
        <AvatarLink person={post.author} />
        <Box flex={1} miw={0}>
          <Byline
            author={post.author}
            time={
              <Link {...address} className={classes.mark}>
                <Time value={post.created_at} format="brief" />
              </Link>
            }
          >
            <PostMarks post={post} />
          </Byline>
          <SpoilerCover post={post}>
            {(post) => (
              <>
                <Folded id={post.id}>
                  <RichText text={post.text} blockedLinks={post.blocked_links} mentions={post.mentions} />
                </Folded>
                <ImageGrid media={post.media} />
              </>
            )}
          </SpoilerCover>
          <PostCard post={post} />
          <PostActions post={post}>
            <PostMenu post={post}>{menuItems}</PostMenu>
          </PostActions>
        </Box>
      </div>
    </Box>
  )
}
