import { Box, Card, Divider, Group, Stack, Text, Title } from '@mantine/core'
import { IconLock } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { useParams } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Person } from '../../../src/contracts/accounts.ts'
import { api, apiPath } from '../../kit/api.ts'
import { PersonAvatar } from '../../kit/avatar.tsx'
import { ButtonLink } from '../../kit/links.tsx'
import { LoginButton } from '../../kit/login-button.tsx'
import { useTitle } from '../../kit/page.tsx'
import { useSession } from '../../kit/session.ts'
import { Slot, useIsFilled } from '../../kit/slot.tsx'
import { EmptyState, QueryState } from '../../kit/states.tsx'
import classes from '../site.module.css'

function NameCard({ person }: { person: Person }): ReactNode {
  const { t } = useTranslation()
  const { user } = useSession()
  const hasSolving = useIsFilled('profileSolving')
  useTitle(`${person.display_name} (@${person.username})`)
  return (
    <Card padding={0}>
      <Stack p="lg" gap="xs">
        <Group justify="space-between" align="flex-start" gap="xs">
          <PersonAvatar person={person} size={80} />
          {user?.id === person.id && (
            <ButtonLink to="/settings" variant="default" radius="xl">
              {t('settings')}
            </ButtonLink>
          )}
        </Group>
        <Box className={classes.text}>
          <Title order={1}>
            <bdi>{person.display_name}</bdi>
          </Title>
          <Text c="dimmed">@{person.username}</Text>
        </Box>
        <Slot name="profileFacts" username={person.username} />
      </Stack>
      {hasSolving && <Divider color="var(--line-color)" />}
      <Slot name="profileSolving" username={person.username} />
    </Card>
  )
}

function PlainProfile({ username }: { username: string }): ReactNode {
  const path = apiPath`/people/${username}`
  const query = useQuery({ queryKey: ['person', path], queryFn: () => api.get<Person>(path) })
  return (
    <QueryState query={query} isPage>
      {(person) => <NameCard person={person} />}
    </QueryState>
  )
}

function LoginFirst(): ReactNode {
  const { t } = useTranslation('site')
  useTitle(t('profile.logIn'))
  return <EmptyState isPage icon={IconLock} title={t('profile.logIn')} action={<LoginButton />} />
}

export function ProfilePage(): ReactNode {
  const { username } = useParams({ from: '/people/$username' })
  const { user } = useSession()
  if (useIsFilled('profile')) return <Slot key={username} name="profile" username={username} />
  return user ? <PlainProfile username={username} /> : <LoginFirst />
}
