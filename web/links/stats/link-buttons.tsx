import { Button } from '@mantine/core'
import { IconPencil, IconQrcode } from '@tabler/icons-react'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Link } from '../../../src/contracts/links/links.ts'
import { CopyButton } from '../../kit/copy-button.tsx'
import { shareableUrl } from '../addresses.ts'
import { EditDialog, QrDialog } from '../dashboard/link-dialogs.tsx'

export function LinkButtons({ link }: { link: Link }): ReactNode {
  const { t } = useTranslation(['links', 'shell'])
  const [shown, show] = useState<'edit' | 'qr'>()
  const close = (): void => show(undefined)
  return (
    <>
      <CopyButton value={shareableUrl(link)} withText />
      <Button variant="default" px="sm" leftSection={<IconQrcode size={16} aria-hidden />} onClick={() => show('qr')}>
        {t('qr.name')}
      </Button>
      {link.status !== 'taken_down' && (
        <Button
          variant="default"
          px="sm"
          leftSection={<IconPencil size={16} aria-hidden />}
          onClick={() => show('edit')}
        >
          {t('shell:edit')}
        </Button>
      )}
      <EditDialog link={shown === 'edit' ? link : undefined} onClose={close} />
      <QrDialog link={shown === 'qr' ? link : undefined} onClose={close} />
    </>
  )
}
