import { ActionIcon, Checkbox, CloseButton, Group, Stack, Text, Tooltip } from '@mantine/core'
import { IconPuzzle } from '@tabler/icons-react'
import { type ReactNode, useRef, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { useLanguage } from '../../kit/i18n.ts'
import { Slot, useIsFilled } from '../../kit/slot.tsx'
import { type Titled, titleIn } from '../../kit/titles.ts'
import { SubjectChip } from './subject-chip.tsx'

/** What a draft is about. */
export interface Topic extends Titled {
  subject: string
}

export function topicOf({ id, title, titles }: Titled & { id: string }): Topic {
  return { subject: `problem:${id}`, title, titles }
}

/** Absent while no module offers a choice. */
export function TopicButton({ disabled, onPick }: { disabled: boolean; onPick(topic: Topic): void }): ReactNode {
  const { t } = useTranslation('feed')
  const [isPicking, setPicking] = useState(false)
  const button = useRef<HTMLButtonElement>(null)
  if (!useIsFilled('problemChooser')) return null

  function close(): void {
    setPicking(false)
    button.current?.focus()
  }

  return (
    <>
      <Tooltip label={t('subject.choose')}>
        <ActionIcon
          ref={button}
          variant="subtle"
          size="lg"
          radius="xl"
          aria-label={t('subject.choose')}
          aria-haspopup="dialog"
          disabled={disabled}
          onClick={() => setPicking(true)}
        >
          <IconPuzzle size={20} aria-hidden />
        </ActionIcon>
      </Tooltip>
      {isPicking && <Slot name="problemChooser" onChoose={(problem) => onPick(topicOf(problem))} onClose={close} />}
    </>
  )
}

interface SpoilerCheckboxProps {
  isSpoiler: boolean
  disabled: boolean
  onChange(isSpoiler: boolean): void
}

export function SpoilerCheckbox({ isSpoiler, disabled, onChange }: SpoilerCheckboxProps): ReactNode {
  const { t } = useTranslation('feed')
  return (
    <Checkbox
      label={t('spoiler.mark')}
      description={t('spoiler.markHint')}
      checked={isSpoiler}
      disabled={disabled}
      onChange={(event) => onChange(event.currentTarget.checked)}
    />
  )
}

interface TopicFieldsProps extends SpoilerCheckboxProps {
  topic: Topic
  /** Absent where the page decides the topic. */
  onRemove?: (() => void) | undefined
}

export function TopicFields({ topic, onRemove, ...checkbox }: TopicFieldsProps): ReactNode {
  const { t } = useTranslation('feed')
  const title = titleIn(topic, useLanguage())
  return (
    <Stack gap="xs">
      {onRemove && (
        <Group gap={4} wrap="nowrap">
          <SubjectChip name={{ ...topic, path: null }} />
          <CloseButton aria-label={t('subject.remove', { title })} disabled={checkbox.disabled} onClick={onRemove} />
        </Group>
      )}
      <SpoilerCheckbox {...checkbox} />
      <Text size="xs" c="dimmed">
        {t('subject.hint')}
      </Text>
    </Stack>
  )
}
