import { Button, FileInput, Group, List, Modal, Stack, Text } from '@mantine/core'
import { useForm } from '@mantine/form'
import { useDisclosure } from '@mantine/hooks'
import { IconFileZip, IconUpload } from '@tabler/icons-react'
import { useQueryClient } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { ImportResult, MAX_UPLOAD_BYTES } from '../../../src/contracts/judge/problems.ts'
import { api } from '../../kit/api.ts'
import { ApiForm } from '../../kit/form.tsx'
import { TextLink } from '../../kit/links.tsx'
import { PROBLEMS_KEY } from '../query-keys.ts'
import { formatMemory } from '../units.ts'
import { UploadProgress } from './upload-progress.tsx'

const maxUploadBytes: typeof MAX_UPLOAD_BYTES = 536_870_912
const limit = formatMemory(maxUploadBytes / 1024)

function UploadForm({ onImported }: { onImported: (result: ImportResult) => void }): ReactNode {
  const { t } = useTranslation('judge')
  const queries = useQueryClient()
  const [share, setShare] = useState(0)
  const form = useForm<{ file: File | null }>({
    initialValues: { file: null },
    validate: {
      file(file) {
        if (!file) return t('upload.chooseFirst')
        return file.size > maxUploadBytes ? t('upload.tooLarge', { limit }) : null
      },
    },
  })

  async function upload({ file }: { file: File | null }): Promise<void> {
    const body = new FormData()
    if (file) body.set('file', file)
    onImported(await api.post<ImportResult>('/problems/import', body, { onProgress: setShare }))
    await queries.invalidateQueries({ queryKey: PROBLEMS_KEY })
  }

  return (
    <ApiForm form={form} onSubmit={upload} fieldOf={{ package_invalid: 'file', package_unsupported: 'file' }}>
      <Text size="sm">{t('upload.explanation')}</Text>
      <FileInput
        label={t('upload.file')}
        description={t('upload.limit', { limit })}
        placeholder={t('upload.choose')}
        accept=".zip,.xml,.fps,application/zip,application/xml,text/xml"
        leftSection={<IconFileZip size={16} aria-hidden />}
        data-autofocus
        {...form.getInputProps('file')}
      />
      {form.submitting && form.values.file && <UploadProgress share={share} files={[form.values.file]} />}
      <Group justify="flex-end">
        <Button type="submit" loading={form.submitting}>
          {t('upload.submit')}
        </Button>
      </Group>
    </ApiForm>
  )
}

function Imported({ result, onClose }: { result: ImportResult; onClose: () => void }): ReactNode {
  const { t } = useTranslation(['judge', 'shell'])
  return (
    <Stack>
      <Stack role="status">
        {result.problems.map(({ id, slug, title, is_new, notes }) => (
          <div key={id}>
            <TextLink to="/problems/$id" params={{ id: slug }} fw={600}>
              {title}
            </TextLink>
            <Text size="sm">{t(is_new ? 'upload.added' : 'upload.alreadyThere')}</Text>
            {notes.length > 0 && (
              <List size="sm" c="dimmed" mt={6} lang="en">
                {notes.map((note) => (
                  <List.Item key={note}>{note}</List.Item>
                ))}
              </List>
            )}
          </div>
        ))}
      </Stack>
      <Button ml="auto" variant="default" onClick={onClose} autoFocus>
        {t('shell:done')}
      </Button>
    </Stack>
  )
}

function UploadDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [result, setResult] = useState<ImportResult>()
  return result ? <Imported result={result} onClose={onClose} /> : <UploadForm onImported={setResult} />
}

export function UploadButton(): ReactNode {
  const { t } = useTranslation(['judge', 'shell'])
  const [isOpen, { open, close }] = useDisclosure()
  return (
    <>
      <Button leftSection={<IconUpload size={16} aria-hidden />} onClick={open}>
        {t('upload.title')}
      </Button>
      <Modal
        opened={isOpen}
        onClose={close}
        title={t('upload.title')}
        closeButtonProps={{ 'aria-label': t('shell:close') }}
      >
        <UploadDialog onClose={close} />
      </Modal>
    </>
  )
}
