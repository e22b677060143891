import { Button, Modal, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { IconPlus } from '@tabler/icons-react'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { CreatedServiceKey } from '../../../src/contracts/feed/service.ts'
import { api } from '../../kit/api.ts'
import { ApiForm, required } from '../../kit/form.tsx'
import { FormActions } from '../../kit/form-actions.tsx'
import { Secret } from '../../kit/secret.tsx'

function NewKeySteps({ onCreated, onClose }: { onCreated: () => unknown; onClose: () => void }): ReactNode {
  const { t } = useTranslation('feed')
  const form = useForm({ initialValues: { name: '' }, validate: { name: required } })
  const [key, setKey] = useState<string>()

  async function create(values: { name: string }): Promise<void> {
    setKey((await api.post<CreatedServiceKey>('/admin/service-keys', values)).service_key)
    onCreated()
  }

  if (key)
    return <Secret label={t('serviceKeys.yourKey')} value={key} note={t('serviceKeys.shownOnce')} onDone={onClose} />
  return (
    <ApiForm form={form} onSubmit={create}>
      <TextInput
        label={t('serviceKeys.name')}
        description={t('serviceKeys.nameHint')}
        maxLength={100}
        data-autofocus
        {...form.getInputProps('name')}
      />
      <FormActions submitLabel={t('serviceKeys.create')} isSubmitting={form.submitting} onCancel={onClose} />
    </ApiForm>
  )
}

export function NewKeyButton({ onCreated }: { onCreated: () => unknown }): ReactNode {
  const { t } = useTranslation('feed')
  const [isOpen, setOpen] = useState(false)
  const close = (): void => setOpen(false)
  return (
    <>
      <Button leftSection={<IconPlus size={16} aria-hidden />} onClick={() => setOpen(true)}>
        {t('serviceKeys.new')}
      </Button>
      <Modal opened={isOpen} onClose={close} title={t('serviceKeys.new')} closeOnClickOutside={false}>
        <NewKeySteps onCreated={onCreated} onClose={close} />
      </Modal>
    </>
  )
}
