import { Button, Group, List, Modal, PasswordInput, Text, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { IconDownload } from '@tabler/icons-react'
import { useMutation } from '@tanstack/react-query'
import { useNavigate } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Me } from '../../src/contracts/accounts.ts'
import { api } from '../kit/api.ts'
import { showDialog } from '../kit/dialog.ts'
import { ApiForm } from '../kit/form.tsx'
import { saveFile } from '../kit/save-file.ts'
import { Section } from '../kit/section.tsx'
import { logOut, useUser } from '../kit/session.ts'
import { useSite } from '../kit/site.ts'
import { toast, toastError } from '../kit/toast.ts'

function DeletionDialog({ user, onClose }: { user: Me; onClose(): void }): ReactNode {
  const { t } = useTranslation(['accounts', 'shell'])
  const { modules } = useSite()
  const navigate = useNavigate()
  const name = user.username
  const form = useForm({
    initialValues: { confirmation: '', password: '' },
    validate: { confirmation: (typed) => (typed.trim() === name ? null : t('ownData.mismatch')) },
  })

  async function deleteAccount({ password }: typeof form.values): Promise<void> {
    await api.post('/me/deletion', { password })
    await logOut()
    onClose()
    await navigate({ to: '/' })
    toast(t('ownData.deleted'))
  }

  return (
    <Modal opened onClose={onClose} title={t('ownData.confirmTitle')} centered closeOnClickOutside={false}>
      <ApiForm form={form} onSubmit={deleteAccount}>
        <Text size="sm" fw={600}>
          {t('ownData.warning')}
        </Text>
        <List size="sm" spacing={4}>
          {(['account', ...modules] as const).map((part) => (
            <List.Item key={part}>{t(`ownData.effects.${part}`)}</List.Item>
          ))}
        </List>
        {modules.includes('judge') && <Text size="sm">{t('ownData.onRecord')}</Text>}
        <TextInput
          label={t('ownData.typeName', { name })}
          autoComplete="off"
          autoCapitalize="none"
          data-autofocus
          {...form.getInputProps('confirmation')}
        />
        {user.has_password ? (
          <PasswordInput label={t('password')} autoComplete="current-password" {...form.getInputProps('password')} />
        ) : (
          <Text size="sm">{t('ownData.freshLogin')}</Text>
        )}
        <Group justify="flex-end" gap="xs">
          <Button variant="default" onClick={onClose}>
            {t('shell:cancel')}
          </Button>
          <Button type="submit" color="red" loading={form.submitting}>
            {t('ownData.confirm')}
          </Button>
        </Group>
      </ApiForm>
    </Modal>
  )
}

export function OwnData(): ReactNode {
  const { t } = useTranslation('accounts')
  const user = useUser()
  const download = useMutation({
    mutationFn: async () => saveFile(`${user.username}-data.zip`, await api.get<Blob>('/me/export', { as: 'blob' })),
    onError: toastError,
  })
  return (
    <Section title={t('ownData.title')} description={t('ownData.description')}>
      <Group justify="space-between" gap="sm">
        <Button
          variant="default"
          leftSection={<IconDownload size={16} aria-hidden />}
          loading={download.isPending}
          onClick={() => download.mutate()}
        >
          {t('ownData.download')}
        </Button>
        <Button color="red" onClick={() => showDialog((close) => <DeletionDialog user={user} onClose={close} />)}>
          {t('ownData.delete')}
        </Button>
      </Group>
    </Section>
  )
}
