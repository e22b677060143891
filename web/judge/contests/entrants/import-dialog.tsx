import { FileInput, Modal, Table, Text } from '@mantine/core'
import { useForm } from '@mantine/form'
import { IconFiles } from '@tabler/icons-react'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { ENTRANT_IMPORT_LIMITS } from '../../../../src/contracts/judge/contests/entrant-limits.ts'
import type { EntrantImport } from '../../../../src/contracts/judge/contests/entrants.ts'
import { api, apiPath } from '../../../kit/api.ts'
import { ApiForm } from '../../../kit/form.tsx'
import { FormActions } from '../../../kit/form-actions.tsx'
import { toast } from '../../../kit/toast.ts'
import classes from '../../table.module.css'
import type { DialogProps } from './form-dialog.tsx'
import { refreshContest } from './queries.ts'

const KINDS = ['teams', 'groups', 'organisations'] as const
const FATES = ['added', 'changed', 'unchanged'] as const

function Preview({ tally }: { tally: EntrantImport }): ReactNode {
  const { t } = useTranslation('contests')
  return (
    <Table className={classes.table} captionSide="top">
      <Table.Caption>{t('entrants.import.preview')}</Table.Caption>
      <Table.Thead>
        <Table.Tr>
          <Table.Td />
          {FATES.map((fate) => (
            <Table.Th key={fate} scope="col" className={classes.number}>
              {t(`entrants.import.${fate}`)}
            </Table.Th>
          ))}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {KINDS.map((kind) => (
          <Table.Tr key={kind}>
            <Table.Th scope="row">{t(`entrants.import.${kind}`)}</Table.Th>
            {FATES.map((fate) => (
              <Table.Td key={fate} className={classes.number}>
                {tally[kind][fate]}
              </Table.Td>
            ))}
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  )
}

export function ImportDialog({ contestId, onClose }: DialogProps): ReactNode {
  const { t } = useTranslation('contests')
  const [checked, setChecked] = useState<{ files: File[]; tally: EntrantImport }>()
  const { files: mostFiles, items } = ENTRANT_IMPORT_LIMITS
  const form = useForm<{ file: File[] }>({
    initialValues: { file: [] },
    validate: { file: ({ length }) => (length < 1 || length > mostFiles ? t('entrants.import.chooseFirst') : null) },
  })
  const preview = checked?.files === form.values.file ? checked.tally : undefined

  async function send({ file: files }: typeof form.values): Promise<void> {
    const body = new FormData()
    for (const file of files) body.append('file', file)
    const tally = await api.post<EntrantImport>(apiPath`/contests/${contestId}/entrants/import`, body, {
      query: { dry_run: !preview },
    })
    if (!preview) return setChecked({ files, tally })
    await refreshContest(contestId)
    toast(t('entrants.import.done'))
    onClose()
  }

  return (
    <Modal opened onClose={onClose} title={t('entrants.import.title')} centered closeOnClickOutside={false}>
      <ApiForm form={form} onSubmit={send} fieldOf={{ too_large: 'file' }}>
        <Text size="sm">{t('entrants.import.hint')}</Text>
        <FileInput
          multiple
          label={t('entrants.import.files')}
          description={t('entrants.import.filesHint', { limit: items.toLocaleString('en') })}
          placeholder={t('entrants.import.choose')}
          accept=".json,.tsv,.txt,.csv"
          leftSection={<IconFiles size={16} aria-hidden />}
          {...form.getInputProps('file')}
        />
        <div aria-live="polite">{preview && <Preview tally={preview} />}</div>
        <FormActions
          submitLabel={t(preview ? 'entrants.import.action' : 'entrants.import.check')}
          isSubmitting={form.submitting}
          onCancel={onClose}
        />
      </ApiForm>
    </Modal>
  )
}
