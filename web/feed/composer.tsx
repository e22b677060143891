import { Box, Button, Group, NativeSelect, Text, Textarea } from '@mantine/core'
import { useMutation } from '@tanstack/react-query'
import { type KeyboardEvent, type ReactNode, type SyntheticEvent, useMemo } from 'react'
import { useTranslation } from 'react-i18next'
import type { MAX_POST_BYTES, MAX_POST_GRAPHEMES, Post, Visibility } from '../../src/contracts/feed/posts.ts'
import { countGraphemes } from '../../src/contracts/graphemes.ts'
import { ApiError, api } from '../kit/api.ts'
import { PersonAvatar } from '../kit/avatar.tsx'
import { useDraft } from '../kit/draft.ts'
import { errorText } from '../kit/error-text.ts'
import { fieldErrors } from '../kit/form.tsx'
import { randomKey } from '../kit/random-key.ts'
import { useUser } from '../kit/session.ts'
import { toast } from '../kit/toast.ts'
import { afterPublishing } from './cache.ts'
import classes from './feed.module.css'
import { VISIBILITY_ICONS, visibilities } from './visibility.ts'

// Typed by the contract, whose values would bring Zod into the bundle.
const maxGraphemes: typeof MAX_POST_GRAPHEMES = 2000
const maxBytes: typeof MAX_POST_BYTES = 65_536

interface Draft {
  text: string
  visibility: Visibility
  /** Changes with the draft and is saved with it, so sending again after a lost answer or a reload posts once. */
  key: string
}

/** Undefined for a text so long that counting it would hold up typing. */
function countDraft(text: string): number | undefined {
  return text.length > maxBytes ? undefined : countGraphemes(text, maxBytes)
}

async function publish({ text, visibility, key }: Draft): Promise<Post> {
  const send = (idempotencyKey: string): Promise<Post> =>
    api.post('/posts', { text: text.trim(), visibility }, { headers: { 'idempotency-key': idempotencyKey } })
  try {
    return await send(key)
  } catch (error) {
    // The draft did arrive once, and that post was deleted since.
    if (error instanceof ApiError && error.code === 'post_not_found') return send(randomKey())
    throw error
  }
}

export function Composer(): ReactNode {
  const { t, i18n } = useTranslation(['feed', 'shell'])
  const user = useUser()
  const [draft, setDraft] = useDraft<Draft>('feed:post', { text: '', visibility: 'public', key: '' })
  const sending = useMutation({
    mutationFn: publish,
    async onSuccess() {
      // The audience stays, so that a second post is not more public than its author expects.
      setDraft({ ...draft, text: '' })
      await afterPublishing()
      toast(t('composer.posted'))
    },
  })

  const count = useMemo(() => countDraft(draft.text.trim()), [draft.text])
  const isTooLong = count === undefined || count > maxGraphemes
  const canSend = count !== 0 && !isTooLong && !sending.isPending
  const limit = maxGraphemes.toLocaleString(i18n.language)
  const failure = sending.error && (fieldErrors(sending.error).text ?? errorText(sending.error))
  const Audience = VISIBILITY_ICONS[draft.visibility]

  function change(part: Partial<Draft>): void {
    if (sending.isError) sending.reset()
    setDraft({ ...draft, ...part, key: randomKey() })
  }

  function submit(event: SyntheticEvent): void {
    event.preventDefault()
    if (canSend) sending.mutate(draft)
  }

  function submitOnShortcut(event: KeyboardEvent): void {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) submit(event)
  }

  return (
    <form className={classes.row} onSubmit={submit} aria-label={t('composer.title')}>
      <Box visibleFrom="xs">
        <PersonAvatar person={user} size={42} />
      </Box>
      <Box flex={1} miw={0}>
        <Textarea
          size="md"
          autosize
          minRows={2}
          maxRows={14}
          dir="auto"
          aria-label={t('composer.text')}
          placeholder={t('composer.placeholder')}
          value={draft.text}
          readOnly={sending.isPending}
          error={isTooLong ? t('shell:fields.too_long', { limit }) : failure}
          errorProps={{ role: 'alert' }}
          onChange={(event) => change({ text: event.currentTarget.value })}
          onKeyDown={submitOnShortcut}
        />
        <Group gap="xs" mt="xs">
          <NativeSelect
            aria-label={t('composer.audience')}
            leftSection={<Audience size={16} aria-hidden />}
            data={visibilities.map((value) => ({ value, label: t(`visibility.${value}`) }))}
            value={draft.visibility}
            disabled={sending.isPending}
            onChange={(event) => change({ visibility: event.currentTarget.value as Visibility })}
          />
          <Group gap="xs" ml="auto" wrap="nowrap">
            {count !== undefined && (
              <Text size="xs" c={isTooLong ? 'var(--mantine-color-error)' : 'dimmed'}>
                {count.toLocaleString(i18n.language)}/{limit}
              </Text>
            )}
            <Button type="submit" radius="xl" disabled={!canSend && !sending.isPending} loading={sending.isPending}>
              {t('composer.post')}
            </Button>
          </Group>
        </Group>
        {draft.visibility === 'followers' && (
          <Text size="xs" c="dimmed" mt={6}>
            {t('composer.followersHint')}
          </Text>
        )}
      </Box>
    </form>
  )
}
