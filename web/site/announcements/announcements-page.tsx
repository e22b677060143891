import { Button, Card, Group } from '@mantine/core'
import { IconSpeakerphone } from '@tabler/icons-react'
import { useMutation, useQueryClient } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { SiteAnnouncement } from '../../../src/contracts/announcements.ts'
import { api, apiPath } from '../../kit/api.ts'
import { askToConfirm } from '../../kit/confirm.ts'
import { Page } from '../../kit/page.tsx'
import { ListState, usePagedList } from '../../kit/paged-list.tsx'
import { useSession } from '../../kit/session.ts'
import { EmptyState } from '../../kit/states.tsx'
import { toastError } from '../../kit/toast.ts'
import { AnnouncementCard } from './announcement-card.tsx'
import { AnnouncementForm } from './announcement-form.tsx'
import { ANNOUNCEMENTS_KEY } from './key.ts'

function ManagedAnnouncement({ announcement }: { announcement: SiteAnnouncement }): ReactNode {
  const { t } = useTranslation(['site', 'shell'])
  const queries = useQueryClient()
  const [isEditing, setEditing] = useState(false)
  const removal = useMutation({
    mutationFn: () => api.delete(apiPath`/admin/announcements/${announcement.id}`),
    onError: toastError,
    onSettled: () => queries.invalidateQueries({ queryKey: ANNOUNCEMENTS_KEY }),
  })

  async function remove(): Promise<void> {
    const title = t('announcements.deleteTitle', { title: announcement.title })
    if (await askToConfirm({ title, message: t('announcements.deleteMessage'), action: t('shell:delete') }))
      removal.mutate()
  }

  if (isEditing) return <AnnouncementForm stored={announcement} onDone={() => setEditing(false)} />
  const actions = (
    <Group gap="xs" mt="sm" justify="flex-end">
      <Button variant="default" size="xs" onClick={() => setEditing(true)}>
        {t('shell:edit')}
      </Button>
      <Button variant="default" size="xs" loading={removal.isPending} onClick={remove}>
        {t('shell:delete')}
      </Button>
    </Group>
  )
  return <AnnouncementCard announcement={announcement} actions={actions} />
}

export function AnnouncementsPage(): ReactNode {
  const { t } = useTranslation(['site', 'shell'])
  const isAdmin = useSession().can('admin')
  const [isWriting, setWriting] = useState(false)
  const list = usePagedList<SiteAnnouncement>(ANNOUNCEMENTS_KEY, '/announcements')
  const Item = isAdmin ? ManagedAnnouncement : AnnouncementCard
  const empty = !isWriting && (
    <Card>
      <EmptyState
        icon={IconSpeakerphone}
        title={t('announcements.none')}
        description={t(isAdmin ? 'announcements.noneHintAdmin' : 'announcements.noneHint')}
      />
    </Card>
  )
  return (
    <Page
      title={t('shell:announcements')}
      actions={isAdmin && !isWriting && <Button onClick={() => setWriting(true)}>{t('announcements.new')}</Button>}
    >
      {isWriting && <AnnouncementForm onDone={() => setWriting(false)} />}
      <ListState list={list} empty={empty}>
        {(items) => items.map((announcement) => <Item key={announcement.id} announcement={announcement} />)}
      </ListState>
    </Page>
  )
}
