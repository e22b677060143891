import { Modal, Radio, Stack, Text, Textarea } from '@mantine/core'
import { useForm } from '@mantine/form'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { MAX_REPORT_NOTE, REPORT_REASONS } from '../../src/contracts/reports.ts'
import { api } from '../kit/api.ts'
import { showDialog } from '../kit/dialog.ts'
import { ApiForm } from '../kit/form.tsx'
import { FormActions } from '../kit/form-actions.tsx'
import { toast } from '../kit/toast.ts'

const reasons: (typeof REPORT_REASONS)[number][] = ['spam', 'abuse', 'phishing', 'malware', 'illegal', 'other']
const maxNote: typeof MAX_REPORT_NOTE = 1000

interface Reported {
  title: string
  /** The API's route for reports of this thing. */
  path: string
}

function ReportDialog({ title, path, onClose }: Reported & { onClose(): void }): ReactNode {
  const { t } = useTranslation('feed')
  const form = useForm({
    initialValues: { reason: '', note: '' },
    validate: { reason: (reason) => (reason ? null : t('report.choose')) },
  })

  async function send(report: typeof form.values): Promise<void> {
    await api.post(path, report)
    onClose()
    toast(t('report.sent'))
  }

  return (
    <Modal opened onClose={onClose} title={title} centered closeOnClickOutside={false} withCloseButton={false}>
      <ApiForm form={form} onSubmit={send}>
        <Text size="sm" c="dimmed">
          {t('report.hint')}
        </Text>
        <Radio.Group label={t('report.reason')} {...form.getInputProps('reason')}>
          <Stack gap="sm" my="xs">
            {reasons.map((reason) => (
              <Radio key={reason} value={reason} label={t(`report.reasons.${reason}`)} />
            ))}
          </Stack>
        </Radio.Group>
        <Textarea label={t('report.note')} rows={3} maxLength={maxNote} {...form.getInputProps('note')} />
        <FormActions submitLabel={t('report.send')} isSubmitting={form.submitting} onCancel={onClose} />
      </ApiForm>
    </Modal>
  )
}

export function askToReport(reported: Reported): void {
  showDialog((close) => <ReportDialog {...reported} onClose={close} />)
}
