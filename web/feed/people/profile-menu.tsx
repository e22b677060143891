import { ActionIcon, Menu } from '@mantine/core'
import { IconBan, IconDots, IconFlag, IconLink, IconUserMinus, IconUserPlus, IconVolumeOff } from '@tabler/icons-react'
import { Link } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Profile } from '../../../src/contracts/feed/people.ts'
import { apiPath } from '../../kit/api.ts'
import { copyText } from '../../kit/copy-button.tsx'
import { BASE_PATH } from '../../kit/return-path.ts'
import { useSession } from '../../kit/session.ts'
import { toast } from '../../kit/toast.ts'
import { askToReport } from '../report-dialog.tsx'
import { HideMenuItems } from './hide-menu-items.tsx'
import classes from './people.module.css'
import { useDeed } from './use-deed.ts'

const OWN_LISTS = [
  ['requests', IconUserPlus],
  ['muted', IconVolumeOff],
  ['blocked', IconBan],
] as const

export function ProfileMenu({ person, isInList }: { person: Profile; isInList?: boolean }): ReactNode {
  const { t } = useTranslation(['feed', 'shell'])
  const { user } = useSession()
  const { act } = useDeed(person)

  async function copyAddress(): Promise<void> {
    const isCopied = await copyText(`${location.origin}${BASE_PATH}/people/${person.username}`)
    toast(t(isCopied ? 'shell:copied' : 'shell:copyFailed'))
  }

  const report = (): void =>
    askToReport({ title: t('profile.report', { name: person.username }), path: apiPath`/users/${person.id}/reports` })

  return (
    <Menu>
      <Menu.Target>
        <ActionIcon
          variant="default"
          size={isInList ? 30 : 36}
          radius="xl"
          aria-label={t('profile.menu', { name: person.username })}
        >
          <IconDots size={18} aria-hidden />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item leftSection={<IconLink size={16} aria-hidden />} onClick={copyAddress}>
          {t('profile.copyAddress')}
        </Menu.Item>
        {user?.id === person.id &&
          OWN_LISTS.map(([place, Picture]) => (
            <Menu.Item
              key={place}
              component={Link}
              to={`/feed/profile/${place}`}
              leftSection={<Picture size={16} aria-hidden />}
            >
              {t(`own.${place}.title`)}
            </Menu.Item>
          ))}
        {person.follows_me && (
          <Menu.Item leftSection={<IconUserMinus size={16} aria-hidden />} onClick={() => act('removeFollower')}>
            {t('relations.removeFollower')}
          </Menu.Item>
        )}
        {user && user.id !== person.id && (
          <>
            <HideMenuItems person={person} />
            <Menu.Item className={classes.named} leftSection={<IconFlag size={16} aria-hidden />} onClick={report}>
              {t('profile.report', { name: person.username })}
            </Menu.Item>
          </>
        )}
      </Menu.Dropdown>
    </Menu>
  )
}
