import { Badge, Box, Group, Stack, Text, Title } from '@mantine/core'
import { IconLock } from '@tabler/icons-react'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Profile } from '../../../src/contracts/feed/people.ts'
import { PersonAvatar } from '../../kit/avatar.tsx'
import { ButtonLink } from '../../kit/links.tsx'
import { Slot } from '../../kit/slot.tsx'
import { RichText } from '../text/rich-text.tsx'
import { FollowButton, RequestButtons } from './deed-button.tsx'
import { ProfileMenu } from './profile-menu.tsx'
import { WaitingRequests } from './waiting-requests.tsx'

export function ProfileHeader({ person, isSelf }: { person: Profile; isSelf: boolean }): ReactNode {
  const { t } = useTranslation('feed')
  // Stays after the answer, to show its outcome.
  const [hasAsked, setAsked] = useState(false)
  if (person.requested_me && !hasAsked) setAsked(true)
  return (
    <Stack p="lg" pb="sm" gap="xs">
      <Group justify="space-between" align="flex-start" gap="xs">
        <PersonAvatar person={person} size={80} />
        <Group gap="xs" wrap="nowrap">
          <FollowButton person={person} size="sm" />
          {isSelf && (
            <ButtonLink to="/feed/profile/edit" variant="default" radius="xl" px="sm">
              {t('own.edit.title')}
            </ButtonLink>
          )}
          <ProfileMenu person={person} />
        </Group>
      </Group>
      <Box miw={0}>
        <Title order={2} fz="h1">
          <bdi>{person.display_name}</bdi>
        </Title>
        <Group gap="4px 8px">
          <Text c="dimmed" miw={0}>
            @{person.username}
          </Text>
          {person.approves_followers && (
            <Badge color="gray" leftSection={<IconLock size={12} aria-hidden />}>
              {t('profile.approves')}
            </Badge>
          )}
          {person.follows_me && <Badge color="gray">{t('profile.followsYou')}</Badge>}
          {person.follow_state === 'requested' && <Badge color="gray">{t('profile.requested')}</Badge>}
          {person.muted && <Badge color="gray">{t('profile.muted')}</Badge>}
        </Group>
      </Box>
      <RichText text={person.bio} blockedLinks={person.blocked_links} />
      {!person.blocked && !person.blocks_me && <Slot name="profileFacts" username={person.username} />}
      {isSelf && <WaitingRequests />}
      {hasAsked && (
        <Group justify="space-between" gap="xs">
          <Text size="sm" fw={600}>
            {t('profile.asksYou')}
          </Text>
          <RequestButtons person={person} />
        </Group>
      )}
    </Stack>
  )
}
