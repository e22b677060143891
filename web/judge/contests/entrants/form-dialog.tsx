import type { ReactNode } from 'react'
import { FormModal, type FormModalProps } from '../../../kit/form-modal.tsx'
import { refreshContest } from './queries.ts'

/** A dialog is drawn outside the contest's page, so it is told which contest it is about. */
export interface DialogProps {
  contestId: string
  onClose(): void
}

export function FormDialog<Values>({ contestId, save, ...rest }: DialogProps & FormModalProps<Values>): ReactNode {
  return <FormModal {...rest} save={(values) => save(values).then(() => refreshContest(contestId))} />
}
