import { ActionIcon, Box, Modal, Text } from '@mantine/core'
import { useHotkeys } from '@mantine/hooks'
import { IconChevronLeft, IconChevronRight } from '@tabler/icons-react'
import { type ReactNode, type TouchEvent, useRef, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Media } from '../../../src/contracts/feed/media.ts'
import classes from './images.module.css'

const SWIPE_PX = 60

interface ImageViewerProps {
  media: Media[]
  first: number
  onClose(): void
}

export function ImageViewer({ media, first, onClose }: ImageViewerProps): ReactNode {
  const { t } = useTranslation(['feed', 'shell'])
  const [index, setIndex] = useState(first)
  const touchedAtX = useRef<number>(undefined)
  const step = (by: number): void => setIndex((now) => (now + by + media.length) % media.length)
  useHotkeys([
    ['ArrowLeft', () => step(-1)],
    ['ArrowRight', () => step(1)],
  ])

  function onTouchStart({ touches }: TouchEvent): void {
    // Two fingers zoom, and one finger then moves the zoomed picture.
    const isSwipe = touches.length === 1 && (visualViewport?.scale ?? 1) <= 1
    touchedAtX.current = isSwipe ? touches[0]?.clientX : undefined
  }

  function onTouchEnd({ changedTouches }: TouchEvent): void {
    const endX = changedTouches[0]?.clientX ?? 0
    const distance = (touchedAtX.current ?? endX) - endX
    if (Math.abs(distance) > SWIPE_PX) step(Math.sign(distance))
  }

  const image = media[index]
  if (!image) return null
  const title = t('images.nth', { number: index + 1, total: media.length })
  const arrow = { variant: 'default', size: 'xl', radius: 'xl', pos: 'absolute' } as const
  return (
    <Modal
      opened
      fullScreen
      onClose={onClose}
      title={<span aria-live="polite">{title}</span>}
      closeButtonProps={{ 'aria-label': t('shell:close') }}
      classNames={{ content: classes.viewer, body: classes.viewerBody }}
    >
      <Box className={classes.stage} onTouchStart={onTouchStart} onTouchEnd={onTouchEnd}>
        <img key={image.id} src={image.url} alt={image.alt ? '' : title} />
        {media.length > 1 && (
          <>
            <ActionIcon {...arrow} left={0} aria-label={t('images.previous')} onClick={() => step(-1)}>
              <IconChevronLeft aria-hidden />
            </ActionIcon>
            <ActionIcon {...arrow} right={0} aria-label={t('images.next')} onClick={() => step(1)}>
              <IconChevronRight aria-hidden />
            </ActionIcon>
          </>
        )}
      </Box>
      {image.alt && (
        <Text size="sm" dir="auto" tabIndex={0} className={classes.caption}>
          {image.alt}
        </Text>
      )}
    </Modal>
  )
}
