import { Button, Group, Text } from '@mantine/core'
import { type ReactNode, useRef } from 'react'
import { useTranslation } from 'react-i18next'
import type { Profile } from '../../../src/contracts/feed/people.ts'
import { LoginButton } from '../../kit/login-button.tsx'
import { useSession } from '../../kit/session.ts'
import { type Deed, useDeed } from './use-deed.ts'

interface PersonProps {
  person: Profile
  size?: 'xs' | 'sm'
}

type Label = Exclude<Deed, 'leave' | 'removeFollower'> | 'request' | 'withdraw' | 'followBack'

export function DeedButton({
  person,
  size = 'xs',
  deed,
  label,
}: PersonProps & { deed: Deed; label: Label }): ReactNode {
  const { t } = useTranslation('feed')
  const { act, isPending } = useDeed(person)
  return (
    <Button
      size={size}
      radius="xl"
      flex="none"
      variant={deed === 'follow' || deed === 'approve' ? 'filled' : 'default'}
      aria-label={t('relations.named', { deed: t(`relations.${label}`), name: person.username })}
      // Not `loading`, which would disable the button and so take the keyboard's focus away.
      aria-busy={isPending}
      onClick={() => act(deed)}
    >
      {t(`relations.${label}`)}
    </Button>
  )
}

function nextStep(person: Profile): { deed: Deed; label: Label } {
  if (person.blocked) return { deed: 'unblock', label: 'unblock' }
  if (person.follow_state === 'requested') return { deed: 'unfollow', label: 'withdraw' }
  if (person.follow_state === 'following') {
    return { deed: person.approves_followers ? 'leave' : 'unfollow', label: 'unfollow' }
  }
  if (person.approves_followers) return { deed: 'follow', label: 'request' }
  return { deed: 'follow', label: person.follows_me ? 'followBack' : 'follow' }
}

export function FollowButton({ person, size = 'xs' }: PersonProps): ReactNode {
  const { t } = useTranslation('feed')
  const { user } = useSession()
  if (!user) {
    return (
      <LoginButton size={size} radius="xl" flex="none">
        {t('relations.logIn')}
      </LoginButton>
    )
  }
  if (user.id === person.id || (person.blocks_me && !person.blocked)) return null
  return <DeedButton person={person} size={size} {...nextStep(person)} />
}

/** The buttons give way to the outcome, so the group takes the focus from them. */
export function RequestButtons({ person }: PersonProps): ReactNode {
  const { t } = useTranslation('feed')
  const group = useRef<HTMLDivElement>(null)
  return (
    <Group
      ref={group}
      gap="xs"
      wrap="nowrap"
      tabIndex={-1}
      onClick={() => group.current?.focus()}
      style={{ outline: 'none' }}
    >
      {person.requested_me && <DeedButton person={person} deed="approve" label="approve" />}
      {person.requested_me && <DeedButton person={person} deed="reject" label="reject" />}
      <Text role="status" size="sm" c="dimmed">
        {!person.requested_me && t(person.follows_me ? 'relations.approved' : 'relations.rejected')}
      </Text>
    </Group>
  )
}
