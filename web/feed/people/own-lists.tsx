import { Text } from '@mantine/core'
import { IconBan, IconUserPlus, IconVolumeOff } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Profile } from '../../../src/contracts/feed/people.ts'
import { EmptyState } from '../../kit/states.tsx'
import { DeedButton, RequestButtons } from './deed-button.tsx'
import { OwnPage } from './own-page.tsx'
import classes from './people.module.css'
import { PeopleList } from './people-list.tsx'

const LISTS = {
  requests: { path: '/users/me/follow-requests', icon: IconUserPlus },
  muted: { path: '/users/me/muting', icon: IconVolumeOff },
  blocked: { path: '/users/me/blocking', icon: IconBan },
}

function OwnList({ place, action }: { place: keyof typeof LISTS; action(person: Profile): ReactNode }): ReactNode {
  const { t } = useTranslation('feed')
  const { path, icon } = LISTS[place]
  const empty = <EmptyState icon={icon} title={t(`own.${place}.none`)} description={t(`own.${place}.noneHint`)} />
  return (
    <OwnPage place={place}>
      <Text size="sm" c="dimmed" className={classes.title}>
        {t(`own.${place}.about`)}
      </Text>
      <PeopleList path={path} empty={empty} action={action} />
    </OwnPage>
  )
}

function toggle(person: Profile, deed: 'mute' | 'unmute' | 'block' | 'unblock'): ReactNode {
  return <DeedButton person={person} deed={deed} label={deed} />
}

export function RequestsPage(): ReactNode {
  return <OwnList place="requests" action={(person) => <RequestButtons person={person} />} />
}

export function MutedPage(): ReactNode {
  return <OwnList place="muted" action={(person) => toggle(person, person.muted ? 'unmute' : 'mute')} />
}

export function BlockedPage(): ReactNode {
  return <OwnList place="blocked" action={(person) => toggle(person, person.blocked ? 'unblock' : 'block')} />
}
