import { ActionIcon, Menu } from '@mantine/core'
import { IconDots } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { isStaff, useContest } from '../use-contest.tsx'

export function useMayOrganise(): boolean {
  const contest = useContest()
  return isStaff(contest, 'organiser') && contest.finalized_at === null
}

/** What an organiser may do to the thing of this name. */
export function RowMenu({ name, children }: { name: string; children: ReactNode }): ReactNode {
  const { t } = useTranslation('contests')
  if (!useMayOrganise()) return null
  return (
    <Menu>
      <Menu.Target>
        <ActionIcon variant="subtle" color="gray" size={32} aria-label={t('entrants.actionsFor', { name })}>
          <IconDots size={18} aria-hidden />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>{children}</Menu.Dropdown>
    </Menu>
  )
}
