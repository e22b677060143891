import { Alert, Button, Group, Modal, NativeSelect, NumberInput, Radio, Stack, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { IconUserPlus } from '@tabler/icons-react'
import { useQueryClient } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Invitation, Role } from '../../src/contracts/accounts.ts'
import { api } from '../kit/api.ts'
import { ApiForm } from '../kit/form.tsx'
import { FormActions } from '../kit/form-actions.tsx'
import { LANGUAGES, useLanguage } from '../kit/i18n.ts'
import { isOwnMachine } from '../kit/reachable.ts'
import { Secret } from '../kit/secret.tsx'
import { roles } from '../kit/session.ts'
import { useSite } from '../kit/site.ts'
import { formatTime } from '../kit/time.tsx'

export const INVITATIONS_KEY = ['admin-invitations']

const LIFETIMES_DAYS = [1, 7, 30, 90]

/** A setter's rights all lie in the judge, so the role is offered only while that is on, or to one who has it. */
export function useOfferedRoles(current?: Role): Role[] {
  const hasJudge = useSite().modules.includes('judge')
  return roles.filter((role) => role !== 'setter' || hasJudge || role === current)
}

function InvitationSteps({ onClose }: { onClose: () => void }): ReactNode {
  const { t, i18n } = useTranslation(['accounts', 'shell'])
  const offered = useOfferedRoles()
  const hasMail = useSite().has_mail
  const queries = useQueryClient()
  const language = useLanguage()
  const form = useForm({ initialValues: { role: 'user', note: '', max_uses: 1, days: '7', email: '', language } })
  const [invitation, setInvitation] = useState<Invitation>()
  const email = form.values.email.trim()
  const isForOne = form.values.role !== 'user'

  async function create({ days, max_uses, ...terms }: typeof form.values): Promise<void> {
    const limits = { max_uses: isForOne ? 1 : Number(max_uses), expires_in_days: Number(days) }
    setInvitation(await api.post<Invitation>('/admin/invitations', { ...terms, ...limits, email: email || undefined }))
    await queries.invalidateQueries({ queryKey: INVITATIONS_KEY })
  }

  if (invitation) {
    const terms = t('invite.note', {
      count: invitation.max_uses,
      time: formatTime(invitation.expires_at, i18n.language),
    })
    const note = email ? `${t('invite.mailed', { address: email })} ${terms}` : terms
    return (
      <Stack>
        {isOwnMachine(invitation.url) && (
          <Alert color="orange" role="note">
            {t('invite.onlyHere')}
          </Alert>
        )}
        <Secret label={t('invite.link')} value={invitation.url} note={note} onDone={onClose} />
      </Stack>
    )
  }
  return (
    <ApiForm form={form} onSubmit={create}>
      <Radio.Group label={t('invite.role')} {...form.getInputProps('role')}>
        <Stack gap="sm" mt="xs">
          {offered.map((role) => (
            <Radio key={role} value={role} label={t(`roles.${role}`)} description={t(`roleHints.${role}`)} />
          ))}
        </Stack>
      </Radio.Group>
      <TextInput label={t('invite.for')} description={t('invite.forHint')} {...form.getInputProps('note')} />
      <Group align="flex-start">
        <NumberInput
          flex="3 1 160px"
          label={t('invite.uses')}
          min={1}
          max={1000}
          allowDecimal={false}
          hideControls
          {...form.getInputProps('max_uses')}
          {...(isForOne && { value: 1, disabled: true })}
        />
        <NativeSelect
          flex="2 1 110px"
          label={t('keys.lifetime')}
          data={LIFETIMES_DAYS.map((count) => ({ value: String(count), label: t('keys.days', { count }) }))}
          {...form.getInputProps('days')}
        />
      </Group>
      {hasMail && (
        <TextInput label={t('invite.email')} type="email" autoComplete="off" {...form.getInputProps('email')} />
      )}
      {email && (
        <NativeSelect
          label={t('invite.language')}
          data={Object.entries(LANGUAGES).map(([value, label]) => ({ value, label }))}
          {...form.getInputProps('language')}
        />
      )}
      <FormActions submitLabel={t('invite.create')} isSubmitting={form.submitting} onCancel={onClose} />
    </ApiForm>
  )
}

export function InviteButton(): ReactNode {
  const { t } = useTranslation('accounts')
  const [isOpen, setOpen] = useState(false)
  const close = (): void => setOpen(false)
  const { registration, oidc } = useSite()
  if (registration === 'closed' && (oidc?.registration ?? 'closed') === 'closed') return null
  return (
    <>
      <Button leftSection={<IconUserPlus size={16} aria-hidden />} onClick={() => setOpen(true)}>
        {t('invite.title')}
      </Button>
      <Modal opened={isOpen} onClose={close} title={t('invite.title')} closeOnClickOutside={false}>
        <InvitationSteps onClose={close} />
      </Modal>
    </>
  )
}
