import { Button, FileInput, Group, Progress } from '@mantine/core'
import { useForm } from '@mantine/form'
import { IconFileSpreadsheet } from '@tabler/icons-react'
import { useNavigate } from '@tanstack/react-router'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { IMPORT_LIMITS } from '../../../src/contracts/links/import-fields.ts'
import type { LinkImport } from '../../../src/contracts/links/transfer.ts'
import { api } from '../../kit/api.ts'
import { ApiForm } from '../../kit/form.tsx'
import { useSession } from '../../kit/session.ts'

export function UploadForm(): ReactNode {
  const { t } = useTranslation('links')
  const navigate = useNavigate()
  const { bytes, rows } = IMPORT_LIMITS[useSession().can('admin') ? 'operator' : 'member']
  const size = bytes / 1024 ** 2
  const [share, setShare] = useState(0)
  const form = useForm<{ file: File | null }>({
    initialValues: { file: null },
    validate: {
      file(file) {
        if (!file) return t('transfer.upload.chooseFirst')
        return file.size > bytes ? t('transfer.upload.tooLarge', { size }) : null
      },
    },
  })

  async function upload({ file }: { file: File | null }): Promise<void> {
    setShare(0)
    const { id } = await api.post<LinkImport>('/link-imports', file, {
      query: { name: file?.name },
      headers: { 'content-type': 'application/octet-stream' },
      onProgress: setShare,
    })
    await navigate({ to: '/links/transfer/$id', params: { id } })
  }

  return (
    <ApiForm form={form} onSubmit={upload} fieldOf={{ too_large: 'file' }}>
      <FileInput
        label={t('transfer.upload.file')}
        description={t('transfer.upload.limits', { size, rows })}
        placeholder={t('transfer.upload.choose')}
        accept=".csv,.tsv,.txt,.json,.jsonl,.ndjson"
        leftSection={<IconFileSpreadsheet size={16} aria-hidden />}
        maw={480}
        {...form.getInputProps('file')}
      />
      {form.submitting && (
        <Progress value={share * 100} animated={share === 1} maw={480} aria-label={t('transfer.upload.sending')} />
      )}
      <Group>
        <Button type="submit" loading={form.submitting}>
          {t('transfer.upload.submit')}
        </Button>
      </Group>
    </ApiForm>
  )
}
