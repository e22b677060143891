import { Anchor, Checkbox, Group, Text } from '@mantine/core'
import { IconChartBar, IconCornerDownRight, IconTag } from '@tabler/icons-react'
import { memo, type ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { LinkStats } from '../../../../src/contracts/links/links.ts'
import { CopyButton } from '../../../kit/copy-button.tsx'
import { ButtonLink } from '../../../kit/links.tsx'
import { Time } from '../../../kit/time.tsx'
import { readableUrl, shareableUrl, shortName } from '../../addresses.ts'
import { TakeDownNote } from '../../safety/take-down-note.tsx'
import { ShortLink } from '../short-link.tsx'
import { StatusBadge } from '../status-badge.tsx'
import { LinkMenu, StatsLink } from './link-menu.tsx'
import classes from './list.module.css'

function Facts({ link }: { link: LinkStats }): ReactNode {
  const { t } = useTranslation('links')
  const when = (label: string, time: string | null, format?: 'relative'): ReactNode =>
    time && (
      <span>
        {label} <Time value={time} format={format} />
      </span>
    )
  return (
    <Text size="xs" c="dimmed" className={classes.facts}>
      {when(t('facts.created'), link.created_at, 'relative')}
      {link.status === 'scheduled' && when(t('facts.start'), link.starts_at)}
      {when(t('facts.expiry'), link.expires_at)}
      {when(t('facts.lastClick'), link.last_clicked_at, 'relative')}
      {link.max_clicks && <span>{t('facts.used', { used: link.used_clicks, limit: link.max_clicks })}</span>}
      {link.has_password && <span>{t('facts.password')}</span>}
      {link.variants.length > 0 && <span>{t('facts.variants', { count: link.variants.length })}</span>}
      {link.rules.length > 0 && <span>{t('facts.rules', { count: link.rules.length })}</span>}
      {link.forward_query && <span>{t('facts.forwards')}</span>}
      {link.force_preview && <span>{t('facts.preview')}</span>}
      {!link.count_clicks && <span>{t('facts.uncounted')}</span>}
    </Text>
  )
}

interface LinkRowProps {
  link: LinkStats
  isSelected: boolean
  onSelect(link: LinkStats, isSelected: boolean): void
}

/** Drawn again only when its own link changes, so that a refresh or a selection is quick in a long list. */
export const LinkRow = memo(function LinkRow({ link, isSelected, onSelect }: LinkRowProps): ReactNode {
  const { t } = useTranslation('links')
  const name = shortName(link)
  return (
    <li className={classes.row}>
      <Checkbox
        className={classes.choice}
        aria-label={t('selection.one', { name })}
        checked={isSelected}
        onChange={(event) => onSelect(link, event.currentTarget.checked)}
      />
      <div className={classes.body}>
        <Group gap={4} wrap="nowrap">
          <ShortLink link={link} fz={{ base: 'sm', xs: 'md' }} />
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
        {link.status === 'taken_down' && <TakeDownNote link={link} />}
        {link.tags.length > 0 && (
          <Group gap={6} mt={6}>
            {link.tags.map((tag) => (
              <ButtonLink
                key={tag}
                to="/links"
                search={(before: object) => ({ ...before, tag })}
                resetScroll={false}
                variant="light"
                color="gray"
                size="compact-xs"
                h={24}
                maw="100%"
                fw={500}
                leftSection={<IconTag size={12} aria-hidden />}
              >
                {tag}
              </ButtonLink>
            ))}
          </Group>
        )}
      </div>
      <Group gap="xs" className={classes.state}>
        <StatusBadge status={link.status} />
        <StatsLink link={link} className={classes.clicks} title={t('places.stats')}>
          <IconChartBar size={15} aria-hidden />
          {t('clicks', { count: link.click_count })}
        </StatsLink>
      </Group>
      <div className={classes.menu}>
        <LinkMenu link={link} />
      </div>
    </li>
  )
})
