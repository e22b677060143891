import { ActionIcon, Alert, Button, FileButton, Stack, Textarea, type TextareaProps } from '@mantine/core'
import { type Icon, IconTrash, IconUpload } from '@tabler/icons-react'
import { useMutation } from '@tanstack/react-query'
import { type ReactNode, useRef, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { decodeText } from '../../../src/contracts/decode-text.ts'
import { api } from '../../kit/api.ts'
import { askToConfirm } from '../../kit/confirm.ts'
import { errorText } from '../../kit/error-text.ts'
import { fieldErrors } from '../../kit/form.tsx'
import { toast, toastError } from '../../kit/toast.ts'
import { UploadProgress } from '../problems/upload-progress.tsx'
import { baseOf, type SetupProps, useEditing } from './use-setup.ts'

export function IconButton({
  icon: Picture,
  label,
  ...rest
}: {
  icon: Icon
  label: string
  disabled?: boolean
  onClick(): void
}): ReactNode {
  return (
    <ActionIcon variant="subtle" color="gray" aria-label={label} title={label} {...rest}>
      <Picture size={16} aria-hidden />
    </ActionIcon>
  )
}

export function CodeField({ onText, ...rest }: TextareaProps & { onText(text: string): void }): ReactNode {
  const styles = { input: { fontFamily: 'var(--mantine-font-family-monospace)' } }
  return (
    <Textarea
      rows={10}
      resize="vertical"
      spellCheck={false}
      styles={styles}
      onChange={(event) => onText(event.currentTarget.value)}
      {...rest}
    />
  )
}

/** Asks first, and then deletes `path` of the problem. */
export function RemoveButton({ setup, path, name }: SetupProps & { path: string; name: string }): ReactNode {
  const { t } = useTranslation(['judge', 'shell'])
  const editing = useEditing()
  const label = t('setting.remove', { name })
  async function remove(): Promise<void> {
    if (!(await askToConfirm({ title: label, message: t('setting.forGood'), action: t('shell:delete') }))) return
    await editing(api.delete(baseOf(setup) + path, { query: { revision: setup.revision } })).catch(toastError)
  }
  return <IconButton icon={IconTrash} label={label} onClick={remove} />
}

interface PickerProps {
  label: string
  accept?: string
  disabled?: boolean
}

function Picker({ label, accept, disabled, onPick }: PickerProps & { onPick(files: File[]): void }): ReactNode {
  const reset = useRef<() => void>(null)
  function pick(files: File[]): void {
    if (files.length > 0) onPick(files)
    reset.current?.()
  }
  return (
    <FileButton multiple accept={accept} resetRef={reset} onChange={pick}>
      {(props) => (
        <Button
          {...props}
          variant="default"
          w="fit-content"
          disabled={disabled}
          leftSection={<IconUpload size={16} aria-hidden />}
        >
          {label}
        </Button>
      )}
    </FileButton>
  )
}

export function SourcePicker({
  label,
  onRead,
}: {
  label: string
  onRead(files: { name: string; source: string }[]): void
}): ReactNode {
  const read = async (file: File): Promise<{ name: string; source: string }> => ({
    name: file.name,
    source: decodeText(new Uint8Array(await file.arrayBuffer())),
  })
  return <Picker label={label} onPick={(files) => Promise.all(files.map(read)).then(onRead, toastError)} />
}

export function Uploader({
  setup,
  path,
  method = 'post',
  group,
  ...picker
}: SetupProps & PickerProps & { path: string; method?: 'post' | 'put'; group?: string }): ReactNode {
  const { t } = useTranslation('judge')
  const editing = useEditing()
  const [share, setShare] = useState(0)
  const upload = useMutation({
    mutationFn(files: File[]) {
      const body = new FormData()
      for (const file of files) body.append('file', file)
      return editing(
        api[method](baseOf(setup) + path, body, { query: { revision: setup.revision, group }, onProgress: setShare }),
      )
    },
    onSuccess: () => toast(t('setting.saved')),
  })
  return (
    <Stack gap="xs">
      <Picker {...picker} disabled={picker.disabled || upload.isPending} onPick={upload.mutate} />
      {upload.isPending && <UploadProgress share={share} files={upload.variables} />}
      {upload.error && (
        <Alert color="red">{Object.values(fieldErrors(upload.error))[0] ?? errorText(upload.error)}</Alert>
      )}
    </Stack>
  )
}
