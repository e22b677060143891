import { Alert, Stack } from '@mantine/core'
import { IconAlertTriangle, IconMessages } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Post, PostPage } from '../../../src/contracts/feed/posts.ts'
import { LoginButton } from '../../kit/login-button.tsx'
import { usePagedList } from '../../kit/paged-list.tsx'
import { useSession } from '../../kit/session.ts'
import { EmptyState } from '../../kit/states.tsx'
import type { SlotProps } from '../../kit/web-module.ts'
import { POST_LISTS } from '../cache.ts'
import { Composer } from '../composer/composer.tsx'
import { PostList } from '../post-list.tsx'
import { PageSubject } from './spoiler-cover.tsx'
import { topicOf } from './subject-fields.tsx'
import classes from './subjects.module.css'

export function ProblemPosts({ problem, isSolved }: SlotProps['problemPosts']): ReactNode {
  const { t } = useTranslation('feed')
  const { user } = useSession()
  const topic = topicOf(problem)
  // Solving the problem beside this list lifts its covers at once.
  const list = usePagedList<Post>([...POST_LISTS, { isSolved }], '/posts', { query: { subject: topic.subject } })
  const isDegraded = list.query.data?.pages.some((page) => (page as PostPage).degraded.length > 0)
  const empty = <EmptyState icon={IconMessages} title={t('subject.none')} description={t('subject.noneHint')} />
  return (
    <Stack>
      {user ? (
        <div className={classes.panel}>
          <Composer about={topic} />
        </div>
      ) : (
        <div>
          <LoginButton variant="light" radius="xl">
            {t('subject.logIn')}
          </LoginButton>
        </div>
      )}
      {isDegraded && (
        <Alert color="yellow" role="status" py="xs" icon={<IconAlertTriangle aria-hidden />}>
          {t('timeline.degraded')}
        </Alert>
      )}
      <div className={classes.panel}>
        <PageSubject value={topic.subject}>
          <PostList list={list} empty={empty} end={null} />
        </PageSubject>
      </div>
    </Stack>
  )
}
