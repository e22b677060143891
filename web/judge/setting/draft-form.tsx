import { Alert, Button, Fieldset, Group, Stack, Text } from '@mantine/core'
import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useDraft } from '../../kit/draft.ts'
import { errorText } from '../../kit/error-text.ts'
import { fieldErrors } from '../../kit/form.tsx'
import { toast } from '../../kit/toast.ts'
import { isSame, useEditing } from './use-setup.ts'

export interface Fields<Value> {
  value: Value
  set(change: Partial<Value>): void
  errors: Record<string, string>
  isChanged: boolean
}

interface DraftFormProps<Value> {
  draftKey: string
  /** What the server holds. */
  saved: Value
  save(value: Value): Promise<unknown>
  onSaved?(): void
  /** The fields that show their own errors. */
  placed?: string[]
  children(fields: Fields<Value>): ReactNode
}

/** A draft remembers what it began from, so it can tell when someone else has changed the same thing since. */
export function DraftForm<Value>({
  draftKey,
  saved,
  save,
  onSaved,
  placed = [],
  children,
}: DraftFormProps<Value>): ReactNode {
  const { t } = useTranslation(['judge', 'shell'])
  const editing = useEditing()
  const [draft, setDraft, discard] = useDraft<{ base: Value; value: Value } | null>(`setting:${draftKey}`, null)
  const { base, value } = draft ?? { base: saved, value: saved }
  const saving = useMutation({
    mutationFn: () => editing(save(value)),
    onSuccess() {
      discard()
      toast(t('setting.saved'))
      onSaved?.()
    },
  })
  const isChanged = !isSame(value, saved)
  const isOvertaken = isChanged && !isSame(base, saved) && !saving.isPending
  const errors = fieldErrors(saving.error, { slug_taken: 'slug' })
  const unplaced = Object.entries(errors).flatMap(([field, text]) => (placed.includes(field) ? [] : text))
  const failure = saving.error && Object.keys(errors).length === 0 ? errorText(saving.error) : unplaced.join(' ')
  function set(change: Partial<Value>): void {
    const next = { ...value, ...change }
    if (isSame(next, saved)) discard()
    else setDraft({ base: isChanged ? base : saved, value: next })
  }
  return (
    <Stack>
      <Fieldset variant="unstyled" disabled={saving.isPending} miw={0}>
        <Stack>{children({ value, set, errors, isChanged })}</Stack>
      </Fieldset>
      {failure && <Alert color="red">{failure}</Alert>}
      {isOvertaken && <Alert color="yellow">{t('setting.overtaken')}</Alert>}
      <Group justify="flex-end" gap="xs">
        {isChanged && (
          <>
            <Text size="sm" c="dimmed">
              {t('setting.unsaved')}
            </Text>
            <Button
              variant="default"
              onClick={() => {
                discard()
                saving.reset()
              }}
            >
              {t('setting.discard')}
            </Button>
          </>
        )}
        <Button disabled={!isChanged} loading={saving.isPending} onClick={() => saving.mutate()}>
          {isOvertaken ? t('setting.overwrite') : t('shell:save')}
        </Button>
      </Group>
    </Stack>
  )
}
