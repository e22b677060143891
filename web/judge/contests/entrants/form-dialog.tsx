import { Modal } from '@mantine/core'
import type { UseFormReturnType } from '@mantine/form'
import type { ReactNode } from 'react'
import { ApiForm } from '../../../kit/form.tsx'
import { FormActions } from '../../../kit/form-actions.tsx'
import { refreshContest } from './queries.ts'

/** A dialog is drawn outside the contest's page, so it is told which contest it is about. */
export interface DialogProps {
  contestId: string
  onClose(): void
}

interface FormDialogProps<Values> extends DialogProps {
  title: string
  submitLabel: string
  form: UseFormReturnType<Values>
  save(values: Values): Promise<unknown>
  children: ReactNode
}

export function FormDialog<Values>({
  contestId,
  onClose,
  title,
  submitLabel,
  form,
  save,
  children,
}: FormDialogProps<Values>): ReactNode {
  async function submit(values: Values): Promise<void> {
    await save(values)
    await refreshContest(contestId)
    onClose()
  }
  return (
    <Modal opened onClose={onClose} title={title} centered closeOnClickOutside={false}>
      <ApiForm form={form} onSubmit={submit}>
        {children}
        <FormActions submitLabel={submitLabel} isSubmitting={form.submitting} onCancel={onClose} />
      </ApiForm>
    </Modal>
  )
}
