import { Badge, Button, Loader, Text } from '@mantine/core'
import { IconEye, IconEyeOff } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { createContext, type ReactNode, use } from 'react'
import { useTranslation } from 'react-i18next'
import type { Post } from '../../../src/contracts/feed/posts.ts'
import { api, apiPath } from '../../kit/api.ts'
import { errorText } from '../../kit/error-text.ts'
import { SubjectChip } from './subject-chip.tsx'
import classes from './subjects.module.css'
import { useLook } from './use-look.ts'

/** The subject of the page itself, which its posts need not name. */
export const PageSubject = createContext<string | undefined>(undefined)

interface SpoilerCoverProps {
  post: Post
  /** Given the post with its content. */
  children(post: Post): ReactNode
}

/** A covered post has no content in the browser until the reader asks for it. */
function Cover({ post, children }: SpoilerCoverProps): ReactNode {
  const { t } = useTranslation(['feed', 'shell'])
  const [isLooking, setLooking] = useLook(post.id)
  const query = useQuery({
    queryKey: ['feed', 'revealed', post.id, post.version],
    queryFn: ({ signal }) => api.get<Post>(apiPath`/posts/${post.id}`, { query: { reveal: true }, signal }),
    enabled: isLooking,
  })
  const error = isLooking ? query.error : null
  const shown = isLooking && !error ? query.data : undefined
  const Picture = shown ? IconEyeOff : IconEye
  // One button throughout, and never disabled, so that it keeps the keyboard's focus.
  return (
    <>
      {shown && children(shown)}
      <div className={shown ? classes.opened : classes.cover}>
        {!shown && (
          <Text size="sm" c={error ? 'red' : undefined} role={error ? 'alert' : undefined}>
            {error ? errorText(error) : t('spoiler.covered')}
          </Text>
        )}
        <Button
          variant="default"
          size="xs"
          radius="xl"
          aria-expanded={shown !== undefined}
          leftSection={isLooking && !shown && !error ? <Loader size={14} /> : <Picture size={15} aria-hidden />}
          onClick={() => (error ? query.refetch() : setLooking(!shown))}
        >
          {t(error ? 'shell:retry' : shown ? 'spoiler.hide' : 'spoiler.show')}
        </Button>
      </div>
    </>
  )
}

/** A post's content, under the name of what it is about. */
export function SpoilerCover({ post, children }: SpoilerCoverProps): ReactNode {
  const { t } = useTranslation('feed')
  const namesSubject = post.subject !== null && post.subject !== use(PageSubject)
  return (
    <>
      {(namesSubject || post.is_spoiler) && (
        <div className={classes.line}>
          {namesSubject && <SubjectChip name={post.about} />}
          {post.is_spoiler && (
            <Badge variant="light" color="gray" leftSection={<IconEyeOff size={12} aria-hidden />}>
              {t('spoiler.label')}
            </Badge>
          )}
        </div>
      )}
      {post.about && !post.about.is_open && (
        <Text size="xs" c="dimmed" my={4}>
          {t('subject.withheld')}
        </Text>
      )}
      {post.is_covered ? <Cover post={post}>{children}</Cover> : children(post)}
    </>
  )
}
