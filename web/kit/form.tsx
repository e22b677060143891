import { Alert, Stack } from '@mantine/core'
import type { UseFormReturnType } from '@mantine/form'
import { IconAlertCircle } from '@tabler/icons-react'
import i18next from 'i18next'
import { type ReactNode, useRef, useState } from 'react'
import { errorText, fieldErrorText } from './error-text.ts'
import { ApiError, type ApiErrorCode } from './http.ts'

/** Which field an error without field errors is about: `{ username_taken: 'username' }`. */
export type FieldOfCode = Partial<Record<ApiErrorCode, string>>

/** The texts for the fields that an error names, by their dotted paths. */
export function fieldErrors(error: unknown, fieldOf: FieldOfCode = {}): Record<string, string> {
  if (!(error instanceof ApiError)) return {}
  const field = fieldOf[error.code]
  if (field) return { [field]: errorText(error) }
  // Reversed, so that the first error of a field wins.
  return Object.fromEntries(error.errors.toReversed().map((entry) => [entry.field, fieldErrorText(entry)]))
}

/** A rule for `useForm`'s `validate`. */
export function required(value: string): string | null {
  return value.trim() === '' ? i18next.t('fields.required') : null
}

interface ApiFormProps<Values> {
  form: UseFormReturnType<Values>
  onSubmit: (values: Values) => Promise<unknown>
  fieldOf?: FieldOfCode
  children: ReactNode
}

/**
 * Submits once at a time (`form.submitting` is true meanwhile). A refusal appears at the fields that it names, and the
 * first of them gets the focus, also inside a closed `details`; anything else appears above the form.
 * What was typed stays.
 */
export function ApiForm<Values>({ form, onSubmit, fieldOf, children }: ApiFormProps<Values>): ReactNode {
  const element = useRef<HTMLFormElement>(null)
  const [failure, setFailure] = useState<string>()

  const inputs = (): HTMLElement[] => [...(element.current?.querySelectorAll<HTMLElement>('[data-path]') ?? [])]
  function focusFirst(errors: object): void {
    const faulty = inputs().filter((input) => Object.hasOwn(errors, input.dataset.path ?? ''))
    for (const input of faulty) input.closest('details')?.setAttribute('open', '')
    faulty[0]?.focus()
  }

  const submit = form.onSubmit(async (values) => {
    setFailure(undefined)
    try {
      await onSubmit(values)
    } catch (error) {
      const shown = new Set(inputs().map((input) => input.dataset.path))
      // One input may hold a whole list, such as tags, and then shows the errors of its entries.
      const place = (field: string): string => [field, field.replace(/\.\d+$/, '')].find((f) => shown.has(f)) ?? field
      const errors = Object.fromEntries(
        Object.entries(fieldErrors(error, fieldOf)).map(([field, text]) => [place(field), text]),
      )
      form.setErrors(errors)
      focusFirst(errors)
      const unplaced = Object.entries(errors).filter(([field]) => !shown.has(field))
      if (Object.keys(errors).length === 0) setFailure(errorText(error))
      else if (unplaced.length > 0) setFailure(unplaced.map(([field, text]) => `${field}: ${text}`).join(' '))
    }
  }, focusFirst)

  return (
    <form ref={element} noValidate onSubmit={form.submitting ? (event) => event.preventDefault() : submit}>
      <Stack>
        {failure && (
          <Alert color="red" icon={<IconAlertCircle aria-hidden />}>
            {failure}
          </Alert>
        )}
        {children}
      </Stack>
    </form>
  )
}
