import { Avatar } from '@mantine/core'
import type { ReactNode } from 'react'

const COLORS = ['brand', 'teal', 'grape', 'orange', 'cyan', 'pink', 'green', 'violet']

/** Two letters for a name of several Latin words, and otherwise the first character, whole. */
function initialsOf(name: string): string {
  const firsts = name
    .trim()
    .split(/[\s_.-]+/)
    .flatMap((word) => new Intl.Segmenter().segment(word).containing(0)?.segment ?? [])
  const isLatin = firsts.every((letter) => /^\p{Script=Latin}/u.test(letter))
  return firsts
    .slice(0, isLatin ? 2 : 1)
    .join('')
    .toUpperCase()
}

interface PersonAvatarProps {
  person: { username: string; display_name?: string; avatar_url?: string | null }
  size?: number
}

/** Decoration: show the name beside it. The colour follows the username, so a new display name keeps it. */
export function PersonAvatar({ person, size = 36 }: PersonAvatarProps): ReactNode {
  const hash = [...person.username].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 0)
  return (
    <Avatar src={person.avatar_url ?? null} alt="" size={size} color={COLORS[hash % COLORS.length]} aria-hidden>
      <span data-initials={initialsOf(person.display_name ?? '') || initialsOf(person.username)} />
    </Avatar>
  )
}
