import type { ReactNode } from 'react'
import { TextLink } from './links.tsx'
import { useSession } from './session.ts'

/** The profile's first tab has no name. */
export type ProfileTab = 'solving' | 'followers' | 'following'

interface ProfileLinkProps {
  person: { username: string }
  /** In place of `@username`. */
  children?: string
}

/** Looks like the text around it. A confined account, which cannot open a profile, gets plain text. */
export function ProfileLink({ person: { username }, children }: ProfileLinkProps): ReactNode {
  const name = <bdi>{children ?? `@${username}`}</bdi>
  if (useSession().user?.confinement) return name
  return (
    <TextLink to="/people/$username" params={{ username }} inherit c="inherit">
      {name}
    </TextLink>
  )
}
