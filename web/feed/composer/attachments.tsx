import { CloseButton, Group, Progress, Stack, Text, Textarea } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { MAX_ALT_LENGTH, Media } from '../../../src/contracts/feed/media.ts'
import classes from './composer.module.css'
import type { Uploads } from './use-uploads.ts'

const maxAltLength: typeof MAX_ALT_LENGTH = 1500

interface AttachmentsProps {
  media: Media[]
  /** Without it, images can be described but not removed. */
  uploads?: Uploads
  disabled: boolean
  onChange(media: Media[]): void
}

/** A post's images, each beside the field for its alt text. */
export function Attachments({ media, uploads, disabled, onChange }: AttachmentsProps): ReactNode {
  const { t } = useTranslation('feed')
  const { pending = [], refusals = [] } = uploads ?? {}
  if (media.length + pending.length + refusals.length === 0) return null

  function remove(image: Media): void {
    uploads?.clearRefusals()
    onChange(media.filter((each) => each !== image))
  }

  return (
    <Stack gap="xs">
      {media.map((image, index) => (
        <Group key={image.id} gap="xs" wrap="nowrap">
          <img src={image.preview_url} alt="" className={classes.thumbnail} />
          <Textarea
            flex={1}
            rows={2}
            dir="auto"
            maxLength={maxAltLength}
            aria-label={t('images.altOf', { number: index + 1 })}
            placeholder={t('images.altHint')}
            value={image.alt}
            readOnly={disabled}
            onChange={({ currentTarget }) => onChange(media.with(index, { ...image, alt: currentTarget.value }))}
          />
          {uploads && (
            <CloseButton
              aria-label={t('images.remove', { number: index + 1 })}
              disabled={disabled}
              onClick={() => remove(image)}
            />
          )}
        </Group>
      ))}
      {pending.map(({ key, name, share, cancel }) => (
        <Group key={key} gap="xs" wrap="nowrap">
          <div className={classes.thumbnail} />
          <Stack gap={4} flex={1} miw={0}>
            <Text size="sm" c="dimmed" truncate>
              {name}
            </Text>
            <Progress value={share * 100} animated={share === 1} aria-label={t('images.uploading', { name })} />
          </Stack>
          <CloseButton aria-label={t('images.cancel', { name })} onClick={cancel} />
        </Group>
      ))}
      {refusals.map((refusal) => (
        <Text key={refusal} role="alert" size="sm" c="var(--mantine-color-error)">
          {refusal}
        </Text>
      ))}
    </Stack>
  )
}
