import '@mantine/notifications/styles.css'
import { Button, Group, Modal, Text } from '@mantine/core'
import { Notifications } from '@mantine/notifications'
import { type ReactNode, useEffect, useSyncExternalStore } from 'react'
import { useTranslation } from 'react-i18next'
import { openQuestion } from '../kit/confirm.ts'
import { useSession } from '../kit/session.ts'

function ConfirmDialog(): ReactNode {
  const { t } = useTranslation()
  const question = useSyncExternalStore(openQuestion.subscribe, openQuestion.get)
  const userId = useSession().user?.id
  // A question put to one user is not left open for the next.
  useEffect(() => (userId ? () => openQuestion.get()?.answer(false) : undefined), [userId])

  return (
    <Modal
      opened={question !== undefined}
      onClose={() => question?.answer(false)}
      title={question?.title}
      centered
      zIndex={250}
      transitionProps={{ duration: 0 }}
    >
      <Text size="sm">{question?.message}</Text>
      <Group justify="flex-end" gap="xs" mt="lg">
        <Button variant="default" data-autofocus onClick={() => question?.answer(false)}>
          {t('cancel')}
        </Button>
        <Button color={question?.isDestructive === false ? undefined : 'red'} onClick={() => question?.answer(true)}>
          {question?.action}
        </Button>
      </Group>
    </Modal>
  )
}

export function Overlays(): ReactNode {
  return (
    <>
      <ConfirmDialog />
      <Notifications limit={3} />
    </>
  )
}
