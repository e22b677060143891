import { Button } from '@mantine/core'
import { IconArrowUp } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { MAX_NEWS, News } from '../../../src/contracts/feed/timeline.ts'
import { api } from '../../kit/api.ts'
import classes from './timeline.module.css'
import type { Timeline } from './use-timeline.ts'

const maxNews: typeof MAX_NEWS = 50
const ASK_EVERY_MS = 30_000

/** New posts wait behind this button, so that nothing moves while someone reads. A hidden tab does not ask. */
export function NewsHint({ timeline: { since, isOutdated, refresh } }: { timeline: Timeline }): ReactNode {
  const { t } = useTranslation('feed')
  const { data } = useQuery({
    queryKey: ['feed-news', since],
    queryFn: ({ signal }) => api.get<News>('/feed/news', { query: { since }, signal }),
    enabled: since !== undefined,
    initialData: { count: 0 },
    refetchInterval: ASK_EVERY_MS,
    staleTime: ASK_EVERY_MS / 2,
    gcTime: 60 * 60_000,
    retry: false,
  })
  const { count } = data
  const news = count >= maxNews ? t('timeline.manyNew', { limit: maxNews }) : t('timeline.new', { count })
  return (
    <div className={classes.news} aria-live="polite">
      {(count > 0 || isOutdated) && (
        <Button size="xs" radius="xl" leftSection={<IconArrowUp size={15} aria-hidden />} onClick={refresh}>
          {count > 0 ? news : t('timeline.refresh')}
        </Button>
      )}
    </div>
  )
}
