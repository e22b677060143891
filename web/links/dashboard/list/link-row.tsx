import { Anchor, Badge, Group, Text, ThemeIcon } from '@mantine/core'
import { IconClick, IconClockX, IconCornerDownRight, IconLink, IconLinkOff } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Link, LinkStats } from '../../../src/contracts/links/links.ts'
import { CopyButton } from '../../kit/copy-button.tsx'
import { Time } from '../../kit/time.tsx'
import { readableUrl, shareableUrl, shortName } from '../addresses.ts'
import { LinkMenu } from './link-menu.tsx'
import classes from './links.module.css'

const LOOKS = {
  active: { icon: IconLink, color: 'brand' },
  disabled: { icon: IconLinkOff, color: 'gray' },
  expired: { icon: IconClockX, color: 'orange' },
  scheduled: { icon: IconClockX, color: 'orange' },
  exhausted: { icon: IconClockX, color: 'orange' },
  taken_down: { icon: IconClockX, color: 'orange' },
}

function Facts({ link }: { link: LinkStats }): ReactNode {
  const { t } = useTranslation('links')
  return (
    <Text size="xs" c="dimmed" className={classes.facts}>
      <span>
        {t('facts.created')} <Time value={link.created_at} format="relative" />
      </span>
      {link.expires_at && (
        <span>
          {t('facts.expiry')} <Time value={link.expires_at} />
        </span>
      )}
      {link.last_clicked_at && (
        <span>
          {t('facts.lastClick')} <Time value={link.last_clicked_at} format="relative" />
        </span>
      )}
      {link.bot_count > 0 && <span>{t('facts.bots', { count: link.bot_count })}</span>}
      {link.forward_query && <span>{t('facts.forwards')}</span>}
    </Text>
  )
}

export function LinkRow({ link, onDeleted }: { link: LinkStats; onDeleted(link: Link): void }): ReactNode {
  const { t } = useTranslation('links')
  const { icon: Picture, color } = LOOKS[link.status]
  const name = shortName(link)
  return (
    <li className={classes.row}>
      <ThemeIcon variant="light" color={color} size={38} radius="xl" className={classes.picture}>
        <Picture size={18} aria-hidden />
      </ThemeIcon>
      <div className={classes.body}>
        <Group gap={4} wrap="nowrap">
          <Anchor href={shareableUrl(link)} target="_blank" rel="noreferrer" fw={600} className={classes.short}>
            {name}
          </Anchor>
          <CopyButton value={shareableUrl(link)} label={t('copy', { name })} />
        </Group>
        {link.title && (
          <Text size="sm" lineClamp={2} className={classes.title}>
            <bdi>{link.title}</bdi>
          </Text>
        )}
        <Group gap={4} wrap="nowrap" c="dimmed">
          <IconCornerDownRight size={14} aria-hidden className={classes.arrow} />
          <Anchor
            href={link.original_url}
            title={link.original_url}
            target="_blank"
            rel="noreferrer"
            c="dimmed"
            size="sm"
            lh="24px"
            truncate
          >
            {readableUrl(link.original_url)}
          </Anchor>
        </Group>
        <Facts link={link} />
      </div>
      <Group gap="xs" wrap="nowrap" className={classes.state}>
        {link.status !== 'active' && <Badge color={color}>{t(`status.${link.status}`)}</Badge>}
        <span className={classes.clicks}>
          <IconClick size={15} aria-hidden />
          {t('clicks', { count: link.click_count })}
        </span>
      </Group>
      <div className={classes.menu}>
        <LinkMenu link={link} onDeleted={() => onDeleted(link)} />
      </div>
    </li>
  )
}
