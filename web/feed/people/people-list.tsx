import { Box, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Profile } from '../../../src/contracts/feed/people.ts'
import { usePagedList } from '../../kit/paged-list.tsx'
import { PEOPLE_LISTS } from '../cache.ts'
import { EndlessList } from '../endless-list.tsx'
import { FollowButton } from './deed-button.tsx'
import classes from './people.module.css'
import { AvatarLink, NameLink } from './person-link.tsx'

interface PersonRowProps {
  person: Profile
  /** Stands in for the line that tells of posts and followers. */
  note?: string
  /** Stands in for the follow button. */
  action?: ReactNode
}

export function PersonRow({ person, note, action }: PersonRowProps): ReactNode {
  const { t } = useTranslation('feed')
  const facts = [
    !person.blocked && !person.blocks_me && person.post_count > 0 && t('people.posts', { count: person.post_count }),
    person.follows_me && t('profile.followsYou'),
    person.muted && t('profile.muted'),
  ]
  const line = note ?? facts.filter(Boolean).join(' · ')
  return (
    <div className={classes.row}>
      <AvatarLink person={person} />
      <Box flex={1} miw={0}>
        <div className={classes.heading}>
          <NameLink person={person} />
          {action ?? <FollowButton person={person} />}
        </div>
        {person.bio && (
          <Text size="sm" mt={4} lineClamp={2} dir="auto">
            {person.bio}
          </Text>
        )}
        {line && (
          <Text size="xs" c="dimmed" mt={4}>
            {line}
          </Text>
        )}
      </Box>
    </div>
  )
}

interface PeopleListProps {
  path: string
  q?: string | undefined
  empty: ReactNode
  action?: ((person: Profile) => ReactNode) | undefined
}

export function PeopleList({ path, q, empty, action }: PeopleListProps): ReactNode {
  const list = usePagedList<Profile>(PEOPLE_LISTS, path, { query: { q } })
  return (
    <EndlessList list={list} empty={empty}>
      {(person) => <PersonRow person={person} action={action?.(person)} />}
    </EndlessList>
  )
}
