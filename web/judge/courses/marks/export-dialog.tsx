import { Modal, Radio, Stack, Text } from '@mantine/core'
import { useForm } from '@mantine/form'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { CourseClass } from '../../../../src/contracts/judge/courses/courses.ts'
import { API_ROOT, api } from '../../../kit/api.ts'
import { ApiForm } from '../../../kit/form.tsx'
import { FormActions } from '../../../kit/form-actions.tsx'

const KINDS = ['assignments', 'problems', 'counting', 'all'] as const
type Kind = (typeof KINDS)[number]

interface ExportDialogProps {
  csvPath: string
  zipPath: string
  only: CourseClass | undefined
  onClose(): void
}

export function ExportDialog({ csvPath, zipPath, only, onClose }: ExportDialogProps): ReactNode {
  const { t } = useTranslation('courses')
  const form = useForm<{ kind: Kind }>({ initialValues: { kind: 'assignments' } })

  async function download({ kind }: { kind: Kind }): Promise<void> {
    const isZip = kind === 'counting' || kind === 'all'
    const query = { [isZip ? 'which' : 'detail']: kind, ...(only && { class_id: only.id }) }
    // The browser would hide a refusal in its list of downloads.
    if (isZip) await api.get(zipPath, { query: { ...query, dry_run: 'true' } })
    const href = `${API_ROOT}${isZip ? zipPath : csvPath}?${new URLSearchParams(query)}`
    Object.assign(document.createElement('a'), { href, download: '' }).click()
    onClose()
  }

  return (
    <Modal opened onClose={onClose} title={t('marks.export.title')} centered>
      <ApiForm form={form} onSubmit={download}>
        <Radio.Group label={t('marks.export.what')} {...form.getInputProps('kind')}>
          <Stack gap="sm" mt="xs">
            {KINDS.map((kind) => (
              <Radio
                key={kind}
                value={kind}
                label={t(`marks.export.${kind}`)}
                description={t(`marks.export.${kind}Hint`)}
              />
            ))}
          </Stack>
        </Radio.Group>
        <Text size="sm">{only ? t('marks.export.ofClass', { name: only.name }) : t('marks.export.ofAll')}</Text>
        <FormActions submitLabel={t('marks.export.download')} isSubmitting={form.submitting} onCancel={onClose} />
      </ApiForm>
    </Modal>
  )
}
