import { Button, Group } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

interface FormActionsProps {
  submitLabel: string
  isSubmitting: boolean
  /** Makes the button red. */
  isDestructive?: boolean
  onCancel(): void
}

/** The last row of a form in a dialog. */
export function FormActions({ submitLabel, isSubmitting, isDestructive, onCancel }: FormActionsProps): ReactNode {
  const { t } = useTranslation('shell')
  return (
    <Group justify="flex-end" gap="xs">
      <Button variant="default" onClick={onCancel}>
        {t('cancel')}
      </Button>
      <Button type="submit" color={isDestructive ? 'red' : undefined} loading={isSubmitting}>
        {submitLabel}
      </Button>
    </Group>
  )
}
