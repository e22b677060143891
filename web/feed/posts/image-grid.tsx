import { UnstyledButton } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Media } from '../../../src/contracts/feed/media.ts'
import { showDialog } from '../../kit/dialog.ts'
import { ImageViewer } from './image-viewer.tsx'
import classes from './images.module.css'

const MAX_HEIGHT_PX = 440
const MIN_WIDTH_PX = 120

/** A lone image keeps its shape, within bounds, and is not blown up. */
function frameOf({ width, height }: Media): { aspectRatio: number; maxWidth: number } {
  const aspectRatio = Math.min(Math.max(width / height, 0.6), 3)
  return { aspectRatio, maxWidth: Math.min(Math.max(width, MIN_WIDTH_PX), MAX_HEIGHT_PX * aspectRatio) }
}

/** It has its size before any image loads, so nothing moves under the reader. */
export function ImageGrid({ media }: { media: Media[] }): ReactNode {
  const { t } = useTranslation('feed')
  const [first, second] = media
  if (!first) return null
  return (
    <div className={classes.grid} data-count={media.length} style={second ? undefined : frameOf(first)}>
      {media.map((image, index) => (
        <UnstyledButton
          key={image.id}
          className={classes.cell}
          aria-haspopup="dialog"
          onClick={() => showDialog((close) => <ImageViewer media={media} first={index} onClose={close} />)}
        >
          <img
            src={image.preview_url}
            alt={image.alt || t('images.nth', { number: index + 1, total: media.length })}
            loading="lazy"
          />
          {image.alt && (
            <span className={classes.altMark} aria-hidden>
              ALT
            </span>
          )}
        </UnstyledButton>
      ))}
    </div>
  )
}
