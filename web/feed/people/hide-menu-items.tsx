import { Menu } from '@mantine/core'
import { IconBan, IconVolume, IconVolumeOff } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Person } from '../../../src/contracts/accounts.ts'
import classes from './people.module.css'
import { useDeed } from './use-deed.ts'

/** Mute and block, for any menu. A post's author comes without the two flags. */
export function HideMenuItems({ person }: { person: Person & { muted?: boolean; blocked?: boolean } }): ReactNode {
  const { t } = useTranslation('feed')
  const { act } = useDeed(person)
  const items = [
    person.muted ? (['unmute', IconVolume] as const) : (['mute', IconVolumeOff] as const),
    [person.blocked ? 'unblock' : 'block', IconBan] as const,
  ]
  return items.map(([deed, Picture]) => (
    <Menu.Item
      key={deed}
      className={classes.named}
      leftSection={<Picture size={16} aria-hidden />}
      onClick={() => act(deed)}
    >
      {t('relations.named', { deed: t(`relations.${deed}`), name: person.username })}
    </Menu.Item>
  ))
}
