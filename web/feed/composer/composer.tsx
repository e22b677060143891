import { ActionIcon, Box, Button, FileButton, Group, Stack, Text, Tooltip } from '@mantine/core'
import { IconEye, IconPhoto } from '@tabler/icons-react'
import { useMutation } from '@tanstack/react-query'
import {
  type ClipboardEvent,
  type DragEvent,
  type ReactNode,
  type SyntheticEvent,
  useDeferredValue,
  useRef,
  useState,
} from 'react'
import { useTranslation } from 'react-i18next'
import { PersonAvatar } from '../../kit/avatar.tsx'
import { useDraft } from '../../kit/draft.ts'
import { errorText } from '../../kit/error-text.ts'
import { fieldErrors } from '../../kit/form.tsx'
import { randomKey } from '../../kit/random-key.ts'
import { useUser } from '../../kit/session.ts'
import { toast } from '../../kit/toast.ts'
import { afterPublishing } from '../cache.ts'
import { useProfile } from '../people/queries.ts'
import { ImageGrid } from '../posts/image-grid.tsx'
import { type Topic, TopicButton, TopicFields } from '../subjects/subject-fields.tsx'
import { RichText } from '../text/rich-text.tsx'
import { Attachments } from './attachments.tsx'
import { AudienceHint, AudienceSelect } from './audience.tsx'
import classes from './composer.module.css'
import { Counter, useLength } from './length.tsx'
import { type Draft, publish } from './publish.ts'
import { TextField } from './text-field.tsx'
import { imageTypes, useUploads } from './use-uploads.ts'

const BLANK: Draft = { text: '', visibility: 'public', media: [], key: '' }

function Preview({ draft }: { draft: Draft }): ReactNode {
  const { t } = useTranslation('feed')
  const text = useDeferredValue(draft.text.trim())
  return (
    <section aria-label={t('composer.preview')} className={classes.preview}>
      <RichText text={text} />
      <ImageGrid media={draft.media} />
      {text === '' && (
        <Text size="sm" c="dimmed">
          {t('composer.syntax')}
        </Text>
      )}
    </section>
  )
}

/** With `about`, every post is about that, and the draft is one of its own. */
export function Composer({ about }: { about?: Topic }): ReactNode {
  const { t } = useTranslation('feed')
  const user = useUser()
  const profile = useProfile(user.username).data
  const [draft, setDraft] = useDraft(about ? `feed:post:${about.subject}` : 'feed:post', BLANK)
  const topic = about ?? draft.topic
  const [showsPreview, setShowsPreview] = useState(false)
  const [isDropTarget, setDropTarget] = useState(false)
  const resetPicker = useRef<() => void>(null)
  const length = useLength(draft.text)
  const uploads = useUploads(draft.media.length, (image) => change({ media: [...draft.media, image] }))
  const sending = useMutation({
    mutationFn: publish,
    onSuccess(post) {
      // The audience stays, so that a second post is not more public than its author expects.
      setDraft({ ...BLANK, visibility: draft.visibility })
      setShowsPreview(false)
      uploads.clearRefusals()
      afterPublishing(post)
      toast(t('composer.posted'))
    },
  })

  const isBusy = sending.isPending
  const isReady = (length.count !== 0 || draft.media.length > 0) && !length.error && uploads.pending.length === 0
  const failure = sending.error && (Object.values(fieldErrors(sending.error))[0] ?? errorText(sending.error))

  function change(part: Partial<Draft>): void {
    if (sending.isError) sending.reset()
    setDraft({ ...draft, ...part, key: randomKey() })
  }

  function submit(event: SyntheticEvent): void {
    event.preventDefault()
    if (isReady && !isBusy) sending.mutate({ ...draft, topic })
  }

  function attach(files: Iterable<File>): void {
    if (!isBusy) uploads.add([...files])
    resetPicker.current?.()
  }

  function onPaste(event: ClipboardEvent): void {
    const { files, types } = event.clipboardData
    // Word processors and spreadsheets put a picture of the copied text beside it.
    if (files.length === 0 || (types.includes('text/html') && types.includes('text/plain'))) return
    event.preventDefault()
    attach(files)
  }

  function onDrag(event: DragEvent): void {
    if (!event.dataTransfer.types.includes('Files')) return
    event.preventDefault()
    setDropTarget(event.type === 'dragover')
    if (event.type === 'drop') attach(event.dataTransfer.files)
  }

  return (
    <form
      className={classes.composer}
      aria-label={t('composer.title')}
      data-drop-target={isDropTarget || undefined}
      onSubmit={submit}
      onPaste={onPaste}
      onDragOver={onDrag}
      onDragLeave={onDrag}
      onDrop={onDrag}
    >
      <Box visibleFrom="xs">
        <PersonAvatar person={profile ?? user} size={42} />
      </Box>
      <Stack flex={1} miw={0} gap="xs">
        <TextField
          minRows={2}
          aria-label={t('composer.text')}
          placeholder={t(about ? 'subject.placeholder' : 'composer.placeholder')}
          value={draft.text}
          readOnly={isBusy}
          error={length.error ?? failure}
          onChange={(text) => change({ text })}
        />
        <Attachments media={draft.media} uploads={uploads} disabled={isBusy} onChange={(media) => change({ media })} />
        {topic && (!about || draft.text !== '' || draft.media.length > 0) && (
          <TopicFields
            topic={topic}
            isSpoiler={draft.isSpoiler ?? true}
            disabled={isBusy}
            onChange={(isSpoiler) => change({ isSpoiler })}
            onRemove={about ? undefined : () => change({ topic: undefined })}
          />
        )}
        {showsPreview && !length.error && <Preview draft={draft} />}
        <div className={classes.tools}>
          <FileButton multiple accept={imageTypes.join()} resetRef={resetPicker} onChange={attach}>
            {(picker) => (
              <Tooltip label={t('images.add')}>
                <ActionIcon
                  {...picker}
                  variant="subtle"
                  size="lg"
                  radius="xl"
                  aria-label={t('images.add')}
                  disabled={isBusy || uploads.room <= 0}
                >
                  <IconPhoto size={20} aria-hidden />
                </ActionIcon>
              </Tooltip>
            )}
          </FileButton>
          {!about && <TopicButton disabled={isBusy} onPick={(picked) => change({ topic: picked })} />}
          <Tooltip label={t('composer.preview')}>
            <ActionIcon
              variant={showsPreview ? 'light' : 'subtle'}
              size="lg"
              radius="xl"
              aria-label={t('composer.preview')}
              aria-pressed={showsPreview}
              onClick={() => setShowsPreview(!showsPreview)}
            >
              <IconEye size={20} aria-hidden />
            </ActionIcon>
          </Tooltip>
          <AudienceSelect
            value={draft.visibility}
            disabled={isBusy}
            onChange={(visibility) => change({ visibility })}
          />
          <Button type="submit" radius="xl" ml="auto" px="sm" disabled={!isReady} loading={isBusy}>
            {t('composer.post')}
          </Button>
        </div>
        {draft.text.trim() !== '' && (
          <Group justify="space-between" align="baseline" wrap="nowrap">
            <Text size="xs" c="dimmed">
              {t('composer.syntax')}
            </Text>
            <Counter length={length} />
          </Group>
        )}
        <AudienceHint value={draft.visibility} />
      </Stack>
    </form>
  )
}
