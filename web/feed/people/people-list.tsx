import { Box, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Profile } from '../../../src/contracts/feed/people.ts'
import { usePagedList } from '../../kit/paged-list.tsx'
import { PEOPLE_LISTS } from '../cache.ts'
import { EndlessList } from '../endless-list.tsx'
import { FollowButton } from './follow-button.tsx'
import classes from './people.module.css'
import { AvatarLink, NameLink } from './person-link.tsx'

function PersonRow({ person }: { person: Profile }): ReactNode {
  const { t } = useTranslation('feed')
  return (
    <div className={classes.row}>
      <AvatarLink person={person} />
      <Box flex={1} miw={0}>
        <NameLink person={person} />
        <Text size="xs" c="dimmed" mt={2}>
          {t('people.posts', { count: person.post_count })}
          {person.follows_me && ` · ${t('profile.followsYou')}`}
        </Text>
      </Box>
      <FollowButton person={person} size="xs" />
    </div>
  )
}

export function PeopleList({ path, q, empty }: { path: string; q?: string; empty: ReactNode }): ReactNode {
  const list = usePagedList<Profile>(PEOPLE_LISTS, path, { query: { q } })
  return (
    <EndlessList list={list} empty={empty}>
      {(person) => <PersonRow person={person} />}
    </EndlessList>
  )
}
