import { Button, Modal, Radio, Stack } from '@mantine/core'
import { useForm } from '@mantine/form'
import { IconUserPlus } from '@tabler/icons-react'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Invitation, Role } from '../../src/contracts/accounts.ts'
import { api } from '../kit/api.ts'
import { ApiForm } from '../kit/form.tsx'
import { FormActions } from '../kit/form-actions.tsx'
import { Secret } from '../kit/secret.tsx'
import { roles } from '../kit/session.ts'
import { useSite } from '../kit/site.ts'
import { formatTime } from '../kit/time.tsx'

/** A setter's rights all lie in the judge, so the role is offered only while that is on, or to one who has it. */
export function useOfferedRoles(current?: Role): Role[] {
  const hasJudge = useSite().modules.includes('judge')
  return roles.filter((role) => role !== 'setter' || hasJudge || role === current)
}

function InvitationSteps({ onClose }: { onClose: () => void }): ReactNode {
  const { t, i18n } = useTranslation(['accounts', 'shell'])
  const offered = useOfferedRoles()
  const form = useForm<{ role: Role }>({ initialValues: { role: 'user' } })
  const [invitation, setInvitation] = useState<Invitation>()

  if (invitation) {
    const note = t('invite.note', { time: formatTime(invitation.expires_at, i18n.language) })
    return <Secret label={t('invite.link')} value={invitation.url} note={note} onDone={onClose} />
  }
  return (
    <ApiForm form={form} onSubmit={(values) => api.post<Invitation>('/admin/invitations', values).then(setInvitation)}>
      <Radio.Group label={t('invite.role')} {...form.getInputProps('role')}>
        <Stack gap="sm" mt="xs">
          {offered.map((role) => (
            <Radio key={role} value={role} label={t(`roles.${role}`)} description={t(`roleHints.${role}`)} />
          ))}
        </Stack>
      </Radio.Group>
      <FormActions submitLabel={t('invite.create')} isSubmitting={form.submitting} onCancel={onClose} />
    </ApiForm>
  )
}

export function InviteButton(): ReactNode {
  const { t } = useTranslation('accounts')
  const [isOpen, setOpen] = useState(false)
  const close = (): void => setOpen(false)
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
