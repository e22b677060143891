import type { ReactNode } from 'react'
import { ProfileLink } from '../../../kit/profile-link.tsx'

/** The server gives a username only for an entrant that is one person with a profile. */
export function EntrantName({ name, username }: { name: string; username?: string | null | undefined }): ReactNode {
  return username ? <ProfileLink person={{ username }}>{name}</ProfileLink> : <bdi>{name}</bdi>
}
