import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Link } from '../../../src/contracts/links/links.ts'
import { shortName } from '../addresses.ts'
import { Dialog } from './dialog.tsx'
import { EditForm } from './form/edit-form.tsx'
import { QrCode } from './qr-code.tsx'

interface LinkDialogProps {
  /** It is open while there is one. */
  link: Link | undefined
  onClose(): void
}

export function EditDialog({ link, onClose }: LinkDialogProps): ReactNode {
  const { t } = useTranslation('links')
  return (
    <Dialog title={link && t('menu.editTitle', { name: shortName(link) })} size="xl" onClose={onClose}>
      {link && <EditForm link={link} onClose={onClose} />}
    </Dialog>
  )
}

export function QrDialog({ link, onClose }: LinkDialogProps): ReactNode {
  const { t } = useTranslation('links')
  return (
    <Dialog title={link && t('qr.title', { name: shortName(link) })} closeOnClickOutside onClose={onClose}>
      {link && <QrCode link={link} />}
    </Dialog>
  )
}
