import { Badge, Box, Group, Stack, Text, Title, VisuallyHidden } from '@mantine/core'
import { Link, Outlet, useLocation } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useTitle } from '../../../kit/page.tsx'
import { ShareButton } from '../../../kit/share/share-button.tsx'
import { DeskAlerts } from '../desk/desk-alerts.tsx'
import { useDeskCount } from '../desk/use-desk.ts'
import { useContest, WithContest } from '../use-contest.tsx'
import { ContestClock } from './contest-clock.tsx'
import { PhaseBadges } from './phase-badges.tsx'
import classes from './setup.module.css'
import { TabRow } from './tab-row.tsx'
import { TAB_PATHS, type Tab, tabAt, tabGroupsOf } from './tabs.ts'

function DeskCount(): ReactNode {
  const { t } = useTranslation('contests')
  const count = useDeskCount()
  if (count === 0) return null
  return (
    <>
      <Badge component="span" variant="filled" color="red" size="sm" radius="xl" px={6} aria-hidden>
        {count}
      </Badge>
      <VisuallyHidden>{t('setup.tabs.waiting', { count })}</VisuallyHidden>
    </>
  )
}

function Tabs({ current }: { current: Tab }): ReactNode {
  const { t } = useTranslation('contests')
  const contest = useContest()
  const groups = tabGroupsOf(contest)
  const open = groups.find(({ tabs }) => tabs.includes(current))
  const pathOf = (tab: Tab): string => `/contests/${contest.id}${TAB_PATHS[tab]}`
  const exactly = { exact: true, includeSearch: false }
  return (
    <Stack gap="xs" className={classes.screenOnly}>
      <TabRow label={t('setup.tabs.label')} open={current}>
        {groups.map((group) => (
          <Link
            key={group.name}
            to={pathOf(group.tabs[0])}
            activeOptions={exactly}
            data-open={group === open || undefined}
          >
            {t(`setup.tabs.${group.name}`)}
            {group.name === 'clarifications' && <DeskCount />}
          </Link>
        ))}
      </TabRow>
      {open && open.tabs.length > 1 && (
        <TabRow label={t(`setup.tabs.${open.name}`)} kind="subtabs" open={current}>
          {open.tabs.map((tab) => (
            <Link key={tab} to={pathOf(tab)} activeOptions={exactly} data-open={tab === current || undefined}>
              {t(`setup.tabs.${tab}`)}
            </Link>
          ))}
        </TabRow>
      )}
    </Stack>
  )
}

function Frame(): ReactNode {
  const { t } = useTranslation('contests')
  const contest = useContest()
  const current = tabAt(useLocation().pathname)
  useTitle(current === 'overview' ? contest.title : `${t(`setup.tabs.${current}`)} · ${contest.title}`)
  const standing = contest.my_role ? t(`setup.roles.${contest.my_role}`) : contest.my_entrant?.name
  return (
    <Stack gap="md">
      <Group justify="space-between" gap="xs" className={classes.screenOnly}>
        <Box flex="1 1 260px" miw={0}>
          <Title order={1} className={`${classes.wrapped} ${classes.heading}`}>
            {contest.title}
          </Title>
          <Group gap={6} mt={6}>
            <PhaseBadges contest={contest} />
            <Text span size="sm" c="dimmed" className={classes.wrapped}>
              {[t(`setup.rules.${contest.rules}`), standing].filter(Boolean).join(' · ')}
            </Text>
          </Group>
        </Box>
        <div className={classes.beside}>
          <ContestClock contest={contest} />
          <ShareButton
            size="xs"
            thing={{
              kind: 'contest',
              id: contest.id,
              path: `/contests/${contest.id}`,
              title: contest.title,
              isRestricted: !contest.is_published || contest.entry === 'invitation',
            }}
          />
        </div>
      </Group>
      <Tabs current={current} />
      <DeskAlerts />
      <Outlet />
    </Stack>
  )
}

export function ContestLayout(): ReactNode {
  return (
    <WithContest>
      <Frame />
    </WithContest>
  )
}
