import { Button, Checkbox, FileInput, Group, Modal, Stack, Text } from '@mantine/core'
import { useForm } from '@mantine/form'
import { useDisclosure } from '@mantine/hooks'
import { IconFileImport } from '@tabler/icons-react'
import { useQueryClient } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { ContestImport, MAX_FEED_BYTES } from '../../../../src/contracts/judge/contests/clics.ts'
import { api } from '../../../kit/api.ts'
import { ApiForm } from '../../../kit/form.tsx'
import { FormActions } from '../../../kit/form-actions.tsx'
import { ButtonLink } from '../../../kit/links.tsx'
import { UploadProgress } from '../../problems/upload-progress.tsx'
import { formatMemory } from '../../units.ts'

const maxFeedBytes: typeof MAX_FEED_BYTES = 268_435_456
const limit = formatMemory(maxFeedBytes / 1024)

interface Values {
  file: File | null
  unfinished: boolean
}

interface ImportFormProps {
  onImported(result: ContestImport): void
  onCancel(): void
}

function ImportForm({ onImported, onCancel }: ImportFormProps): ReactNode {
  const { t } = useTranslation('contests')
  const queries = useQueryClient()
  const [share, setShare] = useState(0)
  const form = useForm<Values>({
    initialValues: { file: null, unfinished: false },
    validate: {
      file(file) {
        if (!file) return t('clics.chooseFirst')
        return file.size > maxFeedBytes ? t('clics.tooLarge', { limit }) : null
      },
    },
  })

  async function upload({ file, unfinished }: Values): Promise<void> {
    const body = new FormData()
    if (file) body.set('file', file)
    const options = { query: { unfinished: String(unfinished) }, onProgress: setShare }
    onImported(await api.post<ContestImport>('/contests/import', body, options))
    await queries.invalidateQueries()
  }

  return (
    <ApiForm form={form} onSubmit={upload} fieldOf={{ event_feed_invalid: 'file' }}>
      <Text size="sm">{t('clics.importHint')}</Text>
      <FileInput
        label={t('clics.feed')}
        description={t('clics.feedHint', { limit })}
        placeholder={t('clics.choose')}
        data-autofocus
        {...form.getInputProps('file')}
      />
      <Checkbox label={t('clics.unfinished')} {...form.getInputProps('unfinished', { type: 'checkbox' })} />
      {form.submitting && form.values.file && <UploadProgress share={share} files={[form.values.file]} />}
      <FormActions submitLabel={t('clics.importSubmit')} isSubmitting={form.submitting} onCancel={onCancel} />
    </ApiForm>
  )
}

function Imported({ result, onClose }: { result: ContestImport; onClose(): void }): ReactNode {
  const { t } = useTranslation(['contests', 'shell'])
  const { id, title, is_new, pending_count, skipped_count } = result
  const counts = { teams: result.entrant_count, problems: result.problem_count, runs: result.run_count }
  return (
    <Stack>
      <Stack role="status" gap={4}>
        <Text fw={600}>{t(is_new ? 'clics.imported' : 'clics.alreadyThere', { title })}</Text>
        <Text size="sm">{t('clics.counts', counts)}</Text>
        {pending_count > 0 && <Text size="sm">{t('clics.pending', { count: pending_count })}</Text>}
        {skipped_count > 0 && <Text size="sm">{t('clics.skipped', { count: skipped_count })}</Text>}
      </Stack>
      <Group justify="flex-end" gap="xs">
        <Button variant="default" onClick={onClose}>
          {t('shell:done')}
        </Button>
        <ButtonLink to="/contests/$id" params={{ id }} autoFocus>
          {t('clics.open')}
        </ButtonLink>
      </Group>
    </Stack>
  )
}

function ImportDialog({ onClose }: { onClose(): void }): ReactNode {
  const [result, setResult] = useState<ContestImport>()
  return result ? (
    <Imported result={result} onClose={onClose} />
  ) : (
    <ImportForm onImported={setResult} onCancel={onClose} />
  )
}

export function ImportContestButton(): ReactNode {
  const { t } = useTranslation(['contests', 'shell'])
  const [isOpen, { open, close }] = useDisclosure()
  return (
    <>
      <Button variant="default" leftSection={<IconFileImport size={16} aria-hidden />} onClick={open}>
        {t('clics.import')}
      </Button>
      <Modal
        opened={isOpen}
        onClose={close}
        title={t('clics.import')}
        closeButtonProps={{ 'aria-label': t('shell:close') }}
      >
        <ImportDialog onClose={close} />
      </Modal>
    </>
  )
}
