import { Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Post } from '../../../src/contracts/feed/posts.ts'
import { Slot } from '../../kit/slot.tsx'

export function PostCard({ post: { card } }: { post: Post }): ReactNode {
  const { t } = useTranslation('feed')
  if (!card) return null
  if (card.kind !== 'unavailable') return <Slot name="postCard" card={card} />
  return (
    <Text size="sm" c="dimmed">
      {t('activity.unavailable')}
    </Text>
  )
}
