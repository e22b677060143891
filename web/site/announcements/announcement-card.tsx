import { Badge, Box, Card, Group, Text, Title } from '@mantine/core'
import { IconPin } from '@tabler/icons-react'
import { type ReactNode, useId } from 'react'
import { useTranslation } from 'react-i18next'
import type { SiteAnnouncement } from '../../../src/contracts/announcements.ts'
import prose from '../../kit/prose.module.css'
import { formatTime, Time } from '../../kit/time.tsx'
import classes from '../site.module.css'

export function AnnouncementBody({ html }: { html: string }): ReactNode {
  return <div className={`${prose.prose} ${classes.announcement}`} dangerouslySetInnerHTML={{ __html: html }} />
}

interface AnnouncementCardProps {
  announcement: SiteAnnouncement
  actions?: ReactNode
}

export function AnnouncementCard({ announcement, actions }: AnnouncementCardProps): ReactNode {
  const { t, i18n } = useTranslation('site')
  const { title, html, is_pinned, created_at, edited_at } = announcement
  const id = useId()
  return (
    <Card component="article" aria-labelledby={id}>
      <Box mb="xs">
        <Title order={2} id={id} className={classes.text}>
          {title}
        </Title>
        <Group gap="xs" mt={2}>
          {is_pinned && <Badge leftSection={<IconPin size={12} aria-hidden />}>{t('announcements.pinned')}</Badge>}
          <Text size="xs" c="dimmed">
            <Time value={created_at} />
            {edited_at && ` · ${t('announcements.edited', { time: formatTime(edited_at, i18n.language) })}`}
          </Text>
        </Group>
      </Box>
      <AnnouncementBody html={html} />
      {actions}
    </Card>
  )
}
