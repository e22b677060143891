import { Modal, NumberInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { ExamStudent } from '../../../../src/contracts/judge/courses/exams.ts'
import { api } from '../../../kit/api.ts'
import { ApiForm } from '../../../kit/form.tsx'
import { FormActions } from '../../../kit/form-actions.tsx'
import { changeExam, examPath } from './queries.ts'

interface ExtraTimeDialogProps {
  id: string
  student: ExamStudent
  onClose(): void
}

export function ExtraTimeDialog({ id, student, onClose }: ExtraTimeDialogProps): ReactNode {
  const { t } = useTranslation(['courses', 'shell'])
  const form = useForm<{ minutes: number | string }>({ initialValues: { minutes: student.extra_minutes } })
  async function save({ minutes }: typeof form.values): Promise<void> {
    await changeExam(
      id,
      api.put(`${examPath(id)}/students/${student.user.id}/extra-time`, { minutes: Number(minutes) }),
    )
    onClose()
  }
  return (
    <Modal opened onClose={onClose} title={t('exams.extra.title', { name: student.name })} centered>
      <ApiForm form={form} onSubmit={save}>
        <NumberInput
          label={t('exams.extra.minutes')}
          description={t('exams.extra.hint')}
          allowDecimal={false}
          allowNegative={false}
          hideControls
          data-autofocus
          {...form.getInputProps('minutes')}
        />
        <FormActions submitLabel={t('shell:save')} isSubmitting={form.submitting} onCancel={onClose} />
      </ApiForm>
    </Modal>
  )
}
