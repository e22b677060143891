import { Button, Card } from '@mantine/core'
import { IconPlaylistAdd, IconQrcode } from '@tabler/icons-react'
import { useNavigate } from '@tanstack/react-router'
import { type ReactNode, useMemo, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Link, MadeLink } from '../../../src/contracts/links/links.ts'
import { Page } from '../../kit/page.tsx'
import { useSession } from '../../kit/session.ts'
import { LinksNav } from '../links-nav.tsx'
import { Dialog } from './dialog.tsx'
import { BatchForm } from './form/batch-form.tsx'
import { CreateForm } from './form/create-form.tsx'
import { Created } from './form/created.tsx'
import { GuestPage } from './guest-page.tsx'
import { EditDialog, QrDialog } from './link-dialogs.tsx'
import { ActionsContext, type LinkActions } from './list/actions.ts'
import { LinkList } from './list/link-list.tsx'

function Dashboard(): ReactNode {
  const { t } = useTranslation('links')
  const navigate = useNavigate()
  const [created, setCreated] = useState<MadeLink>()
  const [edited, setEdited] = useState<Link>()
  const [drawn, setDrawn] = useState<Link>()
  const [isBatching, setIsBatching] = useState(false)
  const actions = useMemo<LinkActions>(
    () => ({
      edit: setEdited,
      showQr: setDrawn,
      forget: (links) =>
        setCreated((shown) => (links.some(({ short_url }) => short_url === shown?.short_url) ? undefined : shown)),
    }),
    [],
  )

  async function show(link: MadeLink): Promise<void> {
    setCreated(link)
    // A filter might hide the new link.
    await navigate({ to: '/links', replace: true, resetScroll: false })
  }

  const batchButton = (
    <Button
      variant="default"
      leftSection={<IconPlaylistAdd size={18} aria-hidden />}
      onClick={() => setIsBatching(true)}
    >
      {t('batch.title')}
    </Button>
  )
  return (
    <Page title={t('name')} actions={batchButton} tabs={<LinksNav />}>
      <Card component="section" aria-label={t('form.heading')}>
        <CreateForm onCreated={show} />
        <div role="status">
          {created && (
            <Created
              key={created.short_url}
              link={created}
              caption={t(created.is_reused ? 'form.reused' : 'form.created')}
            >
              <Button
                variant="default"
                leftSection={<IconQrcode size={16} aria-hidden />}
                onClick={() => setDrawn(created)}
              >
                {t('qr.name')}
              </Button>
            </Created>
          )}
        </div>
      </Card>
      <ActionsContext value={actions}>
        <LinkList />
      </ActionsContext>
      <EditDialog link={edited} onClose={() => setEdited(undefined)} />
      <QrDialog link={drawn} onClose={() => setDrawn(undefined)} />
      <Dialog title={t('batch.title')} size="lg" onClose={() => setIsBatching(false)}>
        {isBatching && <BatchForm onClose={() => setIsBatching(false)} />}
      </Dialog>
    </Page>
  )
}

export function LinksPage(): ReactNode {
  return useSession().user ? <Dashboard /> : <GuestPage />
}
