import { Button, Group, Modal, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

export interface Question {
  title: string
  message: string
  /** The label of the button that goes ahead: a verb, not "OK". */
  action: string
  /** True unless given: the button is red. */
  isDestructive?: boolean
}

export function ConfirmDialog(props: Question & { onAnswer: (yes: boolean) => void }): ReactNode {
  const { title, message, action, isDestructive = true, onAnswer } = props
  const { t } = useTranslation()
  return (
    <Modal opened onClose={() => onAnswer(false)} title={title} centered zIndex={250}>
      <Text size="sm">{message}</Text>
      <Group justify="flex-end" gap="xs" mt="lg">
        <Button variant="default" data-autofocus onClick={() => onAnswer(false)}>
          {t('cancel')}
        </Button>
        <Button color={isDestructive ? 'red' : undefined} onClick={() => onAnswer(true)}>
          {action}
        </Button>
      </Group>
    </Modal>
  )
}
