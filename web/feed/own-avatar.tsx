import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import type { Me } from '../../src/contracts/accounts.ts'
import type { Profile } from '../../src/contracts/feed/people.ts'
import { api } from '../kit/api.ts'
import { PersonAvatar } from '../kit/avatar.tsx'

export const OWN_AVATAR = ['own avatar']

/** Part of every page, so it imports none of the feed's other scripts. Shows initials until the profile has come. */
export function OwnAvatar({ user, size }: { user: Me; size: number }): ReactNode {
  const { data } = useQuery({
    queryKey: [...OWN_AVATAR, user.id],
    queryFn: async () => (await api.get<Profile>('/users/me')).avatar_url,
    staleTime: Number.POSITIVE_INFINITY,
  })
  return <PersonAvatar person={{ ...user, avatar_url: data ?? null }} size={size} />
}
