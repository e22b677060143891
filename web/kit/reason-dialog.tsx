import { Modal, Text, Textarea } from '@mantine/core'
import { useForm } from '@mantine/form'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Grounds } from '../../src/contracts/reports.ts'
import { showDialog } from './dialog.ts'
import { ApiForm, required } from './form.tsx'
import { FormActions } from './form-actions.tsx'

interface Deed {
  title: string
  message: string
  /** The label of the button that goes ahead. */
  action: string
  /** True unless given: the button is red. */
  isDestructive?: boolean
  /** While it fails, the dialog stays open and says why. */
  act(grounds: Grounds): Promise<unknown>
}

function ReasonDialog(props: Deed & { onClose(): void }): ReactNode {
  const { title, message, action, isDestructive = true, act, onClose } = props
  const { t } = useTranslation()
  const form = useForm({ initialValues: { reason: '' }, validate: { reason: required } })
  return (
    <Modal opened onClose={onClose} title={title} centered closeOnClickOutside={false}>
      <ApiForm form={form} onSubmit={(grounds) => act(grounds).then(onClose)}>
        <Text size="sm">{message}</Text>
        <Textarea label={t('reason')} rows={3} maxLength={500} data-autofocus {...form.getInputProps('reason')} />
        <FormActions
          submitLabel={action}
          isSubmitting={form.submitting}
          isDestructive={isDestructive}
          onCancel={onClose}
        />
      </ApiForm>
    </Modal>
  )
}

/** For an admin's deed whose reason goes into the audit log. */
export function askForReason(deed: Deed): void {
  showDialog((close) => <ReasonDialog {...deed} onClose={close} />)
}
