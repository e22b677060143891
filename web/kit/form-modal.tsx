import { Modal } from '@mantine/core'
import type { UseFormReturnType } from '@mantine/form'
import type { ReactNode } from 'react'
import { ApiForm, type FieldOfCode } from './form.tsx'
import { FormActions } from './form-actions.tsx'

export interface FormModalProps<Values> {
  title: string
  submitLabel: string
  form: UseFormReturnType<Values>
  fieldOf?: FieldOfCode
  size?: string
  save(values: Values): Promise<unknown>
  onClose(): void
  children: ReactNode
}

/** A form in a dialog, which closes once it is saved. */
export function FormModal<Values>({
  title,
  submitLabel,
  form,
  fieldOf = {},
  size = 'md',
  save,
  onClose,
  children,
}: FormModalProps<Values>): ReactNode {
  return (
    <Modal opened onClose={onClose} title={title} size={size} centered closeOnClickOutside={false}>
      <ApiForm form={form} onSubmit={(values) => save(values).then(onClose)} fieldOf={fieldOf}>
        {children}
        <FormActions submitLabel={submitLabel} isSubmitting={form.submitting} onCancel={onClose} />
      </ApiForm>
    </Modal>
  )
}
