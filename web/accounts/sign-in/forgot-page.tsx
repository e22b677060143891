import { Alert, Button, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { IconMailCheck } from '@tabler/icons-react'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { api } from '../../kit/api.ts'
import { ApiForm, required } from '../../kit/form.tsx'
import { useLanguage } from '../../kit/i18n.ts'
import { TextLink } from '../../kit/links.tsx'
import { useSite } from '../../kit/site.ts'
import { Entrance } from '../entrance.tsx'

export function ForgotPage(): ReactNode {
  const { t } = useTranslation('accounts')
  const language = useLanguage()
  const hasMail = useSite().has_mail
  const form = useForm({ initialValues: { address: '' }, validate: { address: required } })
  const [sentTo, setSentTo] = useState<string>()

  async function ask({ address }: typeof form.values): Promise<void> {
    setSentTo(undefined)
    await api.post('/auth/forgot-password', { address, language })
    setSentTo(address)
  }

  const footer = (
    <TextLink to="/login" inherit underline="always">
      {t('forgot.back')}
    </TextLink>
  )
  return (
    <Entrance
      title={t('forgot.title')}
      description={t(hasMail ? 'forgot.description' : 'forgot.noMail')}
      footer={footer}
    >
      {hasMail && (
        <ApiForm form={form} onSubmit={ask}>
          {sentTo && (
            <Alert icon={<IconMailCheck aria-hidden />} style={{ overflowWrap: 'anywhere' }}>
              {t('forgot.sent', { address: sentTo })}
            </Alert>
          )}
          <TextInput
            label={t('email.address')}
            type="email"
            autoComplete="email"
            autoFocus
            {...form.getInputProps('address')}
          />
          <Button type="submit" loading={form.submitting} mt="xs">
            {t('forgot.action')}
          </Button>
        </ApiForm>
      )}
    </Entrance>
  )
}
