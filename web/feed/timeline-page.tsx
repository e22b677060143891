import { Card } from '@mantine/core'
import { IconUsersPlus } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Post } from '../../src/contracts/feed/posts.ts'
import { ButtonLink } from '../kit/links.tsx'
import { usePagedList } from '../kit/paged-list.tsx'
import { EmptyState } from '../kit/states.tsx'
import { POST_LISTS } from './cache.ts'
import { Composer } from './composer.tsx'
import { FeedPage } from './feed-page.tsx'
import { PostList } from './post-list.tsx'

export function TimelinePage(): ReactNode {
  const { t } = useTranslation('feed')
  const list = usePagedList<Post>(POST_LISTS, '/feed', { query: { order: 'latest' } })
  const empty = (
    <EmptyState
      icon={IconUsersPlus}
      color="brand"
      title={t('timeline.empty')}
      description={t('timeline.emptyHint')}
      action={<ButtonLink to="/feed/people">{t('timeline.findPeople')}</ButtonLink>}
    />
  )
  const end = (
    <>
      <div>{t('timeline.end')}</div>
      <ButtonLink to="/feed/people" variant="light" size="xs" radius="xl" mt="xs">
        {t('timeline.findPeople')}
      </ButtonLink>
    </>
  )
  return (
    <FeedPage title={t('timeline.title')}>
      <Card padding={0}>
        <Composer />
      </Card>
      <Card padding={0}>
        <PostList list={list} empty={empty} end={end} />
      </Card>
    </FeedPage>
  )
}
