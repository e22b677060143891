import { Button, Group, Text } from '@mantine/core'
import { useForm } from '@mantine/form'
import { IconSpeakerphone } from '@tabler/icons-react'
import { useNavigate } from '@tanstack/react-router'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Post } from '../../../src/contracts/feed/posts.ts'
import { api } from '../../kit/api.ts'
import { useDraft } from '../../kit/draft.ts'
import { FormModal } from '../../kit/form-modal.tsx'
import { randomKey } from '../../kit/random-key.ts'
import { Slot } from '../../kit/slot.tsx'
import { toast } from '../../kit/toast.ts'
import type { SlotProps } from '../../kit/web-module.ts'
import { afterPublishing } from '../cache.ts'
import { Counter, useLength } from '../composer/length.tsx'
import { TextField } from '../composer/text-field.tsx'

type Props = SlotProps['announceContest']

function AnnounceDialog({ contest, onClose }: Props & { onClose(): void }): ReactNode {
  const { t } = useTranslation('feed')
  const navigate = useNavigate()
  const [draft, setDraft, discard] = useDraft(`announcement:${contest.id}`, '')
  const form = useForm({ initialValues: { text: draft } })
  // It changes with the text, so that sending again after a lost answer posts once.
  const [key, setKey] = useState(randomKey)
  const length = useLength(form.values.text)

  async function save({ text }: { text: string }): Promise<void> {
    const body = { contest_id: contest.id, text: text.trim() }
    const post = await api.post<Post>('/feed/contest-announcements', body, { headers: { 'idempotency-key': key } })
    discard()
    afterPublishing(post)
    toast(t('activity.announced'))
    await navigate({ to: '/feed/posts/$id', params: { id: post.id } })
  }

  return (
    <FormModal
      size="lg"
      title={t('activity.announce')}
      submitLabel={t('activity.send')}
      form={form}
      save={save}
      onClose={onClose}
    >
      <TextField
        minRows={3}
        label={t('activity.message')}
        data-autofocus
        data-path="text"
        value={form.values.text}
        error={length.error ?? form.errors.text}
        onChange={(text) => {
          form.setFieldValue('text', text)
          setDraft(text)
          setKey(randomKey())
        }}
      />
      <div inert>
        <Slot name="postCard" card={{ kind: 'contest', contest }} />
      </div>
      <Group justify="space-between" wrap="nowrap" align="baseline">
        <Text size="sm" c="dimmed">
          {t('activity.announceHint')}
        </Text>
        <Counter length={length} />
      </Group>
    </FormModal>
  )
}

export function AnnounceButton({ contest }: Props): ReactNode {
  const { t } = useTranslation('feed')
  const [isOpen, setOpen] = useState(false)
  return (
    <Group>
      <Button variant="default" leftSection={<IconSpeakerphone size={16} aria-hidden />} onClick={() => setOpen(true)}>
        {t('activity.announce')}
      </Button>
      {isOpen && <AnnounceDialog contest={contest} onClose={() => setOpen(false)} />}
    </Group>
  )
}
