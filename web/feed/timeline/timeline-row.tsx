import { Button, Group, Menu, Text } from '@mantine/core'
import { IconHelpCircle, IconMoodSad } from '@tabler/icons-react'
import { useMutation } from '@tanstack/react-query'
import { memo, type ReactNode, useEffect, useRef } from 'react'
import { useTranslation } from 'react-i18next'
import { api, apiPath } from '../../kit/api.ts'
import { changeListedPost, type TimelineItem } from '../cache.ts'
import { showFailure } from '../posts/failures.ts'
import { PostRow } from '../posts/post-row.tsx'
import { explain, RecommendationLabel } from './reason.tsx'
import classes from './timeline.module.css'

/** Remembered, or each new page and each like would draw the whole of a long timeline again. */
export const TimelineRow = memo(function TimelineRow(props: { item: TimelineItem; isRanked: boolean }): ReactNode {
  const { item, isRanked } = props
  const { t } = useTranslation('feed')
  const row = useRef<HTMLDivElement>(null)
  const path = apiPath`/posts/${item.id}/not-interested`
  const dismissal = useMutation({
    mutationFn: (isDismissed: boolean) => (isDismissed ? api.put(path) : api.delete(path)),
    onSuccess: (_, isDismissed) => changeListedPost(item.id, { isDismissed }),
    onError: (error) => showFailure(item.id, error),
  })

  // The control that was pressed is gone, and the keyboard goes on from what took its place.
  const hasChanged = dismissal.isSuccess && dismissal.variables === item.isDismissed
  useEffect(() => {
    if (hasChanged) row.current?.querySelector<HTMLElement>('button, a:not([tabindex])')?.focus({ preventScroll: true })
  }, [hasChanged])

  const menuItems = (
    <>
      <Menu.Item leftSection={<IconHelpCircle size={16} aria-hidden />} onClick={() => explain(item)}>
        {t('why.title')}
      </Menu.Item>
      {isRanked && item.reason.source !== 'own' && (
        <Menu.Item leftSection={<IconMoodSad size={16} aria-hidden />} onClick={() => dismissal.mutate(true)}>
          {t('timeline.notInterested')}
        </Menu.Item>
      )}
    </>
  )

  return (
    <div ref={row}>
      {isRanked && item.isDismissed ? (
        <Group className={classes.dismissed} justify="space-between" wrap="nowrap">
          <Text size="sm" c="dimmed" role="status" miw={0}>
            {t('timeline.dismissed', { name: item.author.username })}
          </Text>
          <Button variant="default" size="xs" radius="xl" flex="none" onClick={() => dismissal.mutate(false)}>
            {t('timeline.undo')}
          </Button>
        </Group>
      ) : (
        <PostRow post={item} label={<RecommendationLabel item={item} />} menuItems={menuItems} />
      )}
    </div>
  )
})
