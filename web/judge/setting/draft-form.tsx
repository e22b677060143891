import { Alert, Button, Fieldset, Group, Stack, Text } from '@mantine/core'
import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { ApiError } from '../../kit/api.ts'
import { useDraft } from '../../kit/draft.ts'
import { errorText } from '../../kit/error-text.ts'
import { fieldErrors } from '../../kit/form.tsx'
import { toast } from '../../kit/toast.ts'
import classes from './draft-form.module.css'
import { type Draft, isSame, rebase } from './rebase.ts'
import { useEditing } from './use-setup.ts'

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
  save(value: Value, base: Value): Promise<unknown>
  onSaved?(): void
  /** The fields that show their own errors. */
  placed?: string[]
  children(fields: Fields<Value>): ReactNode
}

/** A draft remembers what it began from, so it can tell when someone else has changed the same thing since. */
export function DraftForm<Value extends object>({
  draftKey,
  saved,
  save,
  onSaved,
  placed = [],
  children,
}: DraftFormProps<Value>): ReactNode {
  const { t } = useTranslation(['judge', 'shell'])
  const editing = useEditing()
  const [draft, setDraft, discard] = useDraft<Draft<Value> | null>(`setting:${draftKey}`, null)
  const { base, value } = draft ? rebase(draft, saved) : { base: saved, value: saved }
  const saving = useMutation({
    mutationFn: () => editing(save(value, base)),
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
  const isExplained = isOvertaken && saving.error instanceof ApiError && saving.error.code === 'problem_changed'
  function set(change: Partial<Value>): void {
    saving.reset()
    const next = { ...value, ...change }
    if (isSame(next, saved)) discard()
    else setDraft({ base: isChanged ? base : saved, value: next })
  }
  return (
    <Stack>
      <Fieldset variant="unstyled" disabled={saving.isPending} miw={0} m={0}>
        <Stack>{children({ value, set, errors, isChanged })}</Stack>
      </Fieldset>
      <Stack gap="xs" className={classes.actions} mod={{ changed: isChanged }}>
        {failure && !isExplained && <Alert color="red">{failure}</Alert>}
        {isOvertaken && <Alert color="yellow">{t('setting.overtaken')}</Alert>}
        <Group gap="xs">
          <Button disabled={!isChanged} loading={saving.isPending} onClick={() => saving.mutate()}>
            {isOvertaken ? t('setting.overwrite') : t('shell:save')}
          </Button>
          {isChanged && (
            <>
              <Button
                variant="default"
                onClick={() => {
                  discard()
                  saving.reset()
                }}
              >
                {t('setting.discard')}
              </Button>
              <Text size="sm" c="dimmed">
                {t('setting.unsaved')}
              </Text>
            </>
          )}
        </Group>
      </Stack>
    </Stack>
  )
}
