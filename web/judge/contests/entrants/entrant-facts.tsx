import { Badge, Box, Group, Text } from '@mantine/core'
import { Fragment, type ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Entrant } from '../../../../src/contracts/judge/contests/entrants.ts'
import { ProfileLink } from '../../../kit/profile-link.tsx'
import classes from '../../table.module.css'
import { placeOf } from '../place.ts'

/** `hasProfiles` is for a team that is known to hold no contest account, which has no profile. */
export function EntrantFacts({ entrant, hasProfiles }: { entrant: Entrant; hasProfiles?: boolean }): ReactNode {
  const { t } = useTranslation('contests')
  const { name, organisation, groups, members, disqualification } = entrant
  const facts = [organisation, placeOf(t, entrant)].filter(Boolean)
  const people = members.map((person, at) => {
    const { id, username, display_name } = person
    const text = display_name === username ? `@${username}` : `${display_name} (@${username})`
    return (
      <Fragment key={id}>
        {at > 0 && ', '}
        {hasProfiles ? <ProfileLink person={person}>{text}</ProfileLink> : text}
      </Fragment>
    )
  })
  return (
    <Box miw={0} flex={1} className={classes.name}>
      <Group gap="2px 8px">
        <Text fw={600}>{name}</Text>
        {disqualification && <Badge color="red">{t('entrants.standings.disqualified')}</Badge>}
        {!entrant.is_official && <Badge color="orange">{t('entrants.standings.unofficial')}</Badge>}
        {entrant.is_hidden && <Badge color="orange">{t('entrants.standings.hidden')}</Badge>}
        {groups.map((group) => (
          <Badge key={group.id} color="gray" maw="100%">
            {group.name}
          </Badge>
        ))}
      </Group>
      {facts.length > 0 && <Text size="sm">{facts.join(' · ')}</Text>}
      <Text size="sm" c="dimmed">
        {people.length > 0 ? people : t('entrants.noMembers')}
      </Text>
      {disqualification && <Text size="sm">{t('entrants.disqualifiedFor', { reason: disqualification.reason })}</Text>}
    </Box>
  )
}
