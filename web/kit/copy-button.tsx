import { ActionIcon, Button, Tooltip, VisuallyHidden } from '@mantine/core'
import { IconCheck, IconCopy, IconX } from '@tabler/icons-react'
import { type ReactNode, useEffect, useState } from 'react'
import { useTranslation } from 'react-i18next'

/** The old way, and the only one over plain HTTP. */
function copyBySelection(text: string): boolean {
  const focused = document.activeElement
  const area = Object.assign(document.createElement('textarea'), { value: text, readOnly: true })
  Object.assign(area.style, { position: 'fixed', top: '0', opacity: '0' })
  // Inside an open dialog, which lets nothing outside it take the focus.
  const parent = focused?.closest('[role="dialog"]') ?? document.body
  parent.append(area)
  area.select()
  const isCopied = document.execCommand('copy')
  area.remove()
  if (focused instanceof HTMLElement) focused.focus()
  return isCopied
}

/** Resolves to whether it worked. Call it from a click. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text)
    return true
  } catch {
    return copyBySelection(text)
  }
}

const ICONS = { copy: IconCopy, copied: IconCheck, copyFailed: IconX }
const OUTCOME_SHOWN_MS = 2500

interface CopyButtonProps {
  value: string
  /** "Copy" unless given. */
  label?: string
  /** A button with its label in view, in place of an icon. */
  withText?: boolean
}

export function CopyButton({ value, label, withText }: CopyButtonProps): ReactNode {
  const { t } = useTranslation()
  const [outcome, setOutcome] = useState<'copied' | 'copyFailed'>()
  useEffect(() => {
    if (!outcome) return
    const timer = setTimeout(() => setOutcome(undefined), OUTCOME_SHOWN_MS)
    return () => clearTimeout(timer)
  }, [outcome])

  const copy = async (): Promise<void> => setOutcome((await copyText(value)) ? 'copied' : 'copyFailed')
  const Picture = ICONS[outcome ?? 'copy']
  const icon = <Picture size={16} aria-hidden />
  const name = label ?? t('copy')
  const text = outcome ? t(outcome) : name
  return (
    <>
      {withText ? (
        <Button variant="default" leftSection={icon} onClick={copy} flex="none">
          {text}
        </Button>
      ) : (
        <Tooltip label={text}>
          <ActionIcon variant="subtle" color="gray" aria-label={name} onClick={copy}>
            {icon}
          </ActionIcon>
        </Tooltip>
      )}
      <VisuallyHidden role="status">{outcome && text}</VisuallyHidden>
    </>
  )
}
