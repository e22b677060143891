import { Box, Group, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import type { Person } from '../../../src/contracts/accounts.ts'
import { PersonAvatar } from '../../kit/avatar.tsx'
import { ProfileLink } from '../../kit/profile-link.tsx'

export function PersonLine({ person, detail }: { person: Person; detail?: string }): ReactNode {
  return (
    <Group gap="sm" wrap="nowrap" flex="1 1 140px" miw={0}>
      <PersonAvatar person={person} />
      <Box miw={0}>
        <Text fw={600} size="sm" truncate>
          {person.display_name}
        </Text>
        <Text size="xs" c="dimmed">
          <ProfileLink person={person} />
          {detail && ` · ${detail}`}
        </Text>
      </Box>
    </Group>
  )
}
