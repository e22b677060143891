import { Grid, Stack } from '@mantine/core'
import { IconLock } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { EmptyState } from '../../../kit/states.tsx'
import { isStaff, useContest } from '../use-contest.tsx'
import { GroupSection, OrganisationSection } from './affiliations.tsx'
import { EntrantList } from './entrant-list.tsx'
import { InvitationSection } from './invitations.tsx'

export function EntrantsTab(): ReactNode {
  const { t } = useTranslation()
  const contest = useContest()
  if (!isStaff(contest, 'judge')) return <EmptyState icon={IconLock} title={t('forbidden.title')} />
  return (
    <Grid>
      <Grid.Col span={{ base: 12, md: 8 }}>
        <EntrantList />
      </Grid.Col>
      <Grid.Col span={{ base: 12, md: 4 }}>
        <Stack>
          {contest.entry === 'invitation' && isStaff(contest, 'organiser') && <InvitationSection />}
          <GroupSection />
          <OrganisationSection />
        </Stack>
      </Grid.Col>
    </Grid>
  )
}
