import { Alert } from '@mantine/core'
import { IconAlertCircle } from '@tabler/icons-react'
import { type DragEvent, type HTMLAttributes, type ReactNode, useRef, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { readTextFile } from './text-file.ts'

interface TextFileOpener {
  /** Shows the browser's file dialog. */
  choose(): void
  /** For the element that takes a dropped file. */
  dropProps: HTMLAttributes<HTMLElement> & { 'data-dropping': '' | undefined }
  /** The hidden file input, and why the last file was refused. */
  element: ReactNode
}

const holdsFiles = (event: DragEvent): boolean => event.dataTransfer.types.includes('Files')

/** Opens a text file that is chosen or dropped. `use` may refuse it too, by saying why. */
export function useTextFile(maxBytes: number, use: (text: string, name: string) => string | undefined): TextFileOpener {
  const { t } = useTranslation('judge')
  const input = useRef<HTMLInputElement>(null)
  const [refusal, setRefusal] = useState<string>()
  const [isDropping, setDropping] = useState(false)

  async function open([file, ...others]: File[]): Promise<void> {
    if (!file) return
    if (others.length > 0) return setRefusal(t('file.several'))
    const { name } = file
    const read = await readTextFile(file, maxBytes)
    setRefusal('text' in read ? use(read.text, name) : t(`file.${read.refusal}`, { name, limit: maxBytes / 1024 }))
  }

  return {
    choose: () => input.current?.click(),
    dropProps: {
      'data-dropping': isDropping ? '' : undefined,
      onDragOver(event) {
        if (!holdsFiles(event)) return
        event.preventDefault()
        setDropping(true)
      },
      onDragLeave: () => setDropping(false),
      // Captured, since the editor would insert the file at the cursor.
      onDropCapture(event) {
        if (!holdsFiles(event)) return
        event.preventDefault()
        event.stopPropagation()
        setDropping(false)
        void open([...event.dataTransfer.files])
      },
    },
    element: (
      <>
        <input
          ref={input}
          type="file"
          hidden
          onChange={({ currentTarget }) => {
            void open([...(currentTarget.files ?? [])])
            // So that the same file can be chosen again once it is edited.
            currentTarget.value = ''
          }}
        />
        {refusal && (
          <Alert
            color="red"
            radius={0}
            py="xs"
            flex="none"
            icon={<IconAlertCircle aria-hidden />}
            withCloseButton
            closeButtonLabel={t('file.dismiss')}
            onClose={() => setRefusal(undefined)}
          >
            {refusal}
          </Alert>
        )}
      </>
    ),
  }
}
