import { Button, Group } from '@mantine/core'
import { useMutation } from '@tanstack/react-query'
import { type ReactNode, type Ref, type SyntheticEvent, useImperativeHandle, useRef } from 'react'
import { flushSync } from 'react-dom'
import { useTranslation } from 'react-i18next'
import type { Comment } from '../../../src/contracts/feed/comments.ts'
import { api, apiPath } from '../../kit/api.ts'
import { useDraft } from '../../kit/draft.ts'
import { errorText } from '../../kit/error-text.ts'
import { fieldErrors } from '../../kit/form.tsx'
import { randomKey } from '../../kit/random-key.ts'
import { Counter, useLength } from '../composer/length.tsx'
import { TextField } from '../composer/text-field.tsx'

export interface CommentFormHandle {
  /** Adds a mention to the draft, and goes on writing after it. */
  mention(username: string): void
}

interface CommentFormProps {
  ref: Ref<CommentFormHandle>
  postId: string
  onAdded(comment: Comment): void
}

export function CommentForm({ ref, postId, onAdded }: CommentFormProps): ReactNode {
  const { t } = useTranslation('feed')
  const [{ text, key }, setDraft, discardDraft] = useDraft(`feed:comment:${postId}`, { text: '', key: '' })
  const length = useLength(text)
  const sending = useMutation({
    mutationFn: () =>
      api.post<Comment>(
        apiPath`/posts/${postId}/comments`,
        { text: text.trim() },
        { headers: { 'idempotency-key': key } },
      ),
    onSuccess(comment) {
      discardDraft()
      onAdded(comment)
    },
  })
  const isReady = length.count !== 0 && !length.error
  const failure = sending.error && (fieldErrors(sending.error).text ?? errorText(sending.error))

  function submit(event: SyntheticEvent): void {
    event.preventDefault()
    if (isReady && !sending.isPending) sending.mutate()
  }

  function change(next: string): void {
    if (sending.isError) sending.reset()
    setDraft({ text: next, key: randomKey() })
  }

  const form = useRef<HTMLFormElement>(null)
  useImperativeHandle(ref, () => ({
    mention(username) {
      const name = `@${username}`
      if (!sending.isPending && !text.split(/\s/).includes(name))
        flushSync(() => change(`${text.trimEnd()} ${name} `.trimStart()))
      const field = form.current?.querySelector('textarea')
      field?.focus()
      field?.setSelectionRange(field.value.length, field.value.length)
    },
  }))

  return (
    <form ref={form} onSubmit={submit}>
      <TextField
        aria-label={t('comments.text')}
        placeholder={t('comments.placeholder')}
        value={text}
        readOnly={sending.isPending}
        error={length.error ?? failure}
        onChange={change}
      />
      {text !== '' && (
        <Group gap="xs" mt="xs" justify="flex-end">
          <Counter length={length} />
          <Button type="submit" radius="xl" disabled={!isReady} loading={sending.isPending}>
            {t('comments.send')}
          </Button>
        </Group>
      )}
    </form>
  )
}
