import { Alert, Button, Group, Modal, NumberInput, Text, Textarea } from '@mantine/core'
import { useForm } from '@mantine/form'
import { IconMessage } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { MarkReport } from '../../../../src/contracts/judge/courses/marks.ts'
import { api, apiPath } from '../../../kit/api.ts'
import { askToConfirm } from '../../../kit/confirm.ts'
import { showDialog } from '../../../kit/dialog.ts'
import { ApiForm, required } from '../../../kit/form.tsx'
import { FormActions } from '../../../kit/form-actions.tsx'
import { queryClient } from '../../../kit/query-client.ts'
import { Time } from '../../../kit/time.tsx'
import { toastError } from '../../../kit/toast.ts'
import { assignmentKey } from '../assignments/assignment-key.ts'
import classes from './marks.module.css'

type Explained = NonNullable<MarkReport['mark']>

export interface OverrideSubject {
  assignmentId: string
  student: MarkReport['student']
  /** Undefined for the assignment's total. */
  problemId: string | undefined
  name: string
  mark: Explained
}

function pathOf({ assignmentId, student }: OverrideSubject): string {
  return apiPath`/assignments/${assignmentId}/marks/${student.id}/override`
}

function refresh({ assignmentId }: OverrideSubject): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: assignmentKey(assignmentId, 'marks') })
}

function OverrideDialog({ subject, onClose }: { subject: OverrideSubject; onClose(): void }): ReactNode {
  const { t } = useTranslation(['courses', 'shell'])
  const { mark, student, name, problemId } = subject
  const form = useForm<{ points: number | string; comment: string }>({
    initialValues: { points: mark.override?.points ?? '', comment: mark.override?.comment ?? '' },
    validate: { comment: required },
  })
  async function save({ points, comment }: typeof form.values): Promise<void> {
    await api.put(pathOf(subject), { problem_id: problemId, points: points === '' ? null : Number(points), comment })
    await refresh(subject)
    onClose()
  }
  return (
    <Modal opened onClose={onClose} title={`${student.name} · ${name}`} centered closeOnClickOutside={false}>
      <ApiForm form={form} onSubmit={save}>
        <Textarea
          label={t('marks.override.comment')}
          description={t('marks.override.commentHint')}
          rows={4}
          data-autofocus
          maxLength={2000}
          {...form.getInputProps('comment')}
        />
        <NumberInput
          label={t('marks.override.points')}
          description={t('marks.override.range', { max: mark.max_points, earned: mark.earned_points })}
          allowNegative={false}
          decimalScale={2}
          hideControls
          {...form.getInputProps('points')}
        />
        <FormActions submitLabel={t('shell:save')} isSubmitting={form.submitting} onCancel={onClose} />
      </ApiForm>
    </Modal>
  )
}

export function OverrideButtons({ subject }: { subject: OverrideSubject }): ReactNode {
  const { t } = useTranslation('courses')
  const { mark, name, problemId } = subject
  async function restore(): Promise<void> {
    const message = t('marks.override.removeAsk', { points: mark.earned_points })
    if (!(await askToConfirm({ title: name, message, action: t('marks.override.remove') }))) return
    await api.delete(pathOf(subject), { query: { problem_id: problemId } }).then(() => refresh(subject), toastError)
  }
  const label = t(mark.override ? 'marks.override.change' : 'marks.override.add')
  return (
    <Group gap="xs">
      <Button
        size="xs"
        variant="default"
        aria-label={`${label}: ${name}`}
        onClick={() => showDialog((close) => <OverrideDialog subject={subject} onClose={close} />)}
      >
        {label}
      </Button>
      {mark.override && (
        <Button size="xs" variant="default" aria-label={`${t('marks.override.remove')}: ${name}`} onClick={restore}>
          {t('marks.override.remove')}
        </Button>
      )}
    </Group>
  )
}

export function OverrideNote({ mark: { override, earned_points } }: { mark: Explained }): ReactNode {
  const { t } = useTranslation('courses')
  if (!override) return null
  return (
    <Alert role="note" color="gray" mt="sm" icon={<IconMessage aria-hidden />}>
      <Text size="sm" className={classes.comment}>
        {override.comment}
      </Text>
      <Text size="xs" mt={4}>
        {override.points === null
          ? override.author_name
          : t('marks.override.by', { name: override.author_name, points: override.points, earned: earned_points })}
        {' · '}
        <Time value={override.created_at} />
      </Text>
    </Alert>
  )
}
