import { Text } from '@mantine/core'
import { Link } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import type { Person } from '../../../src/contracts/accounts.ts'
import { PersonAvatar } from '../../kit/avatar.tsx'
import classes from './people.module.css'

/** For the pointer only: the name beside it leads to the same page. */
export function AvatarLink({ person }: { person: Person }): ReactNode {
  return (
    <Link
      to="/people/$username"
      params={{ username: person.username }}
      className={classes.avatar}
      tabIndex={-1}
      aria-hidden
    >
      <PersonAvatar person={person} size={42} />
    </Link>
  )
}

/** Always with the username, since anyone may take any display name. */
export function NameLink({ person }: { person: Person }): ReactNode {
  return (
    <Link to="/people/$username" params={{ username: person.username }} className={classes.name}>
      <Text component="bdi" fw={650} truncate>
        {person.display_name}
      </Text>{' '}
      <Text span size="sm" c="dimmed" truncate>
        @{person.username}
      </Text>
    </Link>
  )
}
