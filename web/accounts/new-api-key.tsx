import { Button, Checkbox, Group, Modal, NativeSelect, Radio, Stack, Text, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { CreatedApiKey, NewApiKey } from '../../src/contracts/accounts.ts'
import { api } from '../kit/api.ts'
import { ApiForm, required } from '../kit/form.tsx'
import { FormActions } from '../kit/form-actions.tsx'
import { Secret } from '../kit/secret.tsx'
import { useAreas, VERBS } from './scopes.ts'

const LIFETIMES_DAYS = [7, 30, 90, 365]

interface KeyValues {
  name: string
  expires_in_days: string
  reach: string
  scopes: string[]
}

function KeyForm({ onCreated, onCancel }: { onCreated: (key: string) => void; onCancel: () => void }): ReactNode {
  const { t } = useTranslation(['accounts', 'shell'])
  const areas = useAreas()
  const form = useForm<KeyValues>({
    initialValues: { name: '', expires_in_days: '90', reach: 'all', scopes: [] },
    validate: {
      name: required,
      scopes: (scopes, { reach }) => (reach === 'some' && scopes.length === 0 ? t('keys.chooseScope') : null),
    },
  })

  async function create({ name, expires_in_days, reach, scopes }: KeyValues): Promise<void> {
    const key: NewApiKey = {
      name,
      scopes: reach === 'some' ? scopes : undefined,
      expires_in_days: Number(expires_in_days) || undefined,
    }
    onCreated((await api.post<CreatedApiKey>('/me/api-keys', key)).api_key)
  }

  const lifetimes = LIFETIMES_DAYS.map((count) => ({ value: String(count), label: t('keys.days', { count }) }))
  return (
    <ApiForm form={form} onSubmit={create}>
      <TextInput
        label={t('keys.name')}
        description={t('keys.nameHint')}
        data-autofocus
        {...form.getInputProps('name')}
      />
      <NativeSelect
        label={t('keys.lifetime')}
        data={[...lifetimes, { value: '', label: t('keys.noExpiry') }]}
        {...form.getInputProps('expires_in_days')}
      />
      <Radio.Group label={t('keys.reach')} {...form.getInputProps('reach')}>
        <Stack gap="xs" mt={6}>
          <Radio value="all" label={t('keys.reachAll')} />
          <Radio value="some" label={t('keys.reachSome')} />
        </Stack>
      </Radio.Group>
      {form.values.reach === 'some' && (
        <Checkbox.Group label={t('keys.scopes')} {...form.getInputProps('scopes')}>
          <Stack gap="xs" my={6}>
            {areas.map(({ id, name }) => (
              <Group key={id} wrap="nowrap">
                <Text size="sm" flex={1}>
                  {name}
                </Text>
                {VERBS.map((verb) => (
                  <Checkbox
                    key={verb}
                    value={`${id}:${verb}`}
                    label={t(`keys.${verb}`)}
                    aria-label={`${name}: ${t(`keys.${verb}`)}`}
                  />
                ))}
              </Group>
            ))}
          </Stack>
        </Checkbox.Group>
      )}
      <FormActions submitLabel={t('keys.create')} isSubmitting={form.submitting} onCancel={onCancel} />
    </ApiForm>
  )
}

export function NewApiKeyButton({ onCreated }: { onCreated: () => void }): ReactNode {
  const { t } = useTranslation('accounts')
  const [dialog, setDialog] = useState<{ key?: string }>()
  const close = (): void => setDialog(undefined)
  const show = (key: string): void => {
    setDialog({ key })
    onCreated()
  }
  return (
    <>
      <Button variant="default" onClick={() => setDialog({})}>
        {t('keys.new')}
      </Button>
      <Modal opened={dialog !== undefined} onClose={close} title={t('keys.new')} closeOnClickOutside={false}>
        {dialog?.key ? (
          <Secret label={t('keys.yourKey')} value={dialog.key} note={t('keys.shownOnce')} onDone={close} />
        ) : (
          <KeyForm onCreated={show} onCancel={close} />
        )}
      </Modal>
    </>
  )
}
