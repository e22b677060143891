import { Group, Modal } from '@mantine/core'
import { useForm } from '@mantine/form'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Post } from '../../../src/contracts/feed/posts.ts'
import { api, apiPath } from '../../kit/api.ts'
import { ApiForm } from '../../kit/form.tsx'
import { FormActions } from '../../kit/form-actions.tsx'
import { toast } from '../../kit/toast.ts'
import { changePost } from '../cache.ts'
import { Attachments } from '../composer/attachments.tsx'
import { AudienceHint, AudienceSelect } from '../composer/audience.tsx'
import { Counter, useLength } from '../composer/length.tsx'
import { saveAltTexts } from '../composer/publish.ts'
import { TextField } from '../composer/text-field.tsx'
import { SpoilerCheckbox } from '../subjects/subject-fields.tsx'

export function EditDialog({ post, onClose }: { post: Post; onClose(): void }): ReactNode {
  const { t } = useTranslation(['feed', 'shell'])
  const form = useForm({
    initialValues: { text: post.text, visibility: post.visibility, media: post.media, is_spoiler: post.is_spoiler },
  })
  const { text, visibility, media, is_spoiler } = form.values
  const length = useLength(text)

  /** Sends only what was changed here, so a mended typo cannot undo a restriction made in another tab. */
  async function save(): Promise<void> {
    if (length.error) return
    await saveAltTexts(media.filter(({ alt }, index) => alt !== post.media[index]?.alt))
    const saved = await api.patch<Post>(apiPath`/posts/${post.id}`, {
      text: text === post.text ? undefined : text.trim(),
      visibility: visibility === post.visibility ? undefined : visibility,
      is_spoiler: is_spoiler === post.is_spoiler ? undefined : is_spoiler,
    })
    changePost(post.id, saved)
    onClose()
    toast(t('post.saved'))
  }

  return (
    <Modal
      opened
      size="lg"
      onClose={onClose}
      title={t('post.editTitle')}
      withCloseButton={false}
      closeOnClickOutside={false}
      closeOnEscape={!form.isDirty()}
    >
      <ApiForm form={form} onSubmit={save}>
        <TextField
          minRows={4}
          aria-label={t('composer.text')}
          data-autofocus
          data-path="text"
          value={text}
          error={length.error ?? form.errors.text}
          onChange={(next) => form.setFieldValue('text', next)}
        />
        <Attachments media={media} disabled={form.submitting} onChange={(next) => form.setFieldValue('media', next)} />
        {post.subject !== null && (
          <SpoilerCheckbox
            isSpoiler={is_spoiler}
            disabled={form.submitting}
            onChange={(next) => form.setFieldValue('is_spoiler', next)}
          />
        )}
        <Group justify="space-between">
          <AudienceSelect
            value={visibility}
            disabled={form.submitting}
            onChange={(next) => form.setFieldValue('visibility', next)}
          />
          <Counter length={length} />
        </Group>
        <AudienceHint value={visibility} />
        <FormActions submitLabel={t('shell:save')} isSubmitting={form.submitting} onCancel={onClose} />
      </ApiForm>
    </Modal>
  )
}
