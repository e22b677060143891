import { Alert, Anchor, Button, Code, Group, SegmentedControl, Stack, Text } from '@mantine/core'
import { IconDownload, IconInfoCircle } from '@tabler/icons-react'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { API_ROOT } from '../../../kit/api.ts'
import { CopyButton } from '../../../kit/copy-button.tsx'
import { Section } from '../../../kit/section.tsx'
import { useUser } from '../../../kit/session.ts'
import { NotFoundPage } from '../../../kit/states.tsx'
import { isStaff, useContest } from '../use-contest.tsx'

const FILES = ['scoreboard', 'teams', 'organizations', 'groups', 'problems', 'awards'] as const

function Copyable({ label, value }: { label: string; value: string }): ReactNode {
  const { t } = useTranslation('contests')
  return (
    <div>
      <Text size="sm" fw={500}>
        {label}
      </Text>
      <Group gap="xs" wrap="nowrap">
        <Code p="xs" flex={1} style={{ overflowWrap: 'anywhere' }}>
          {value}
        </Code>
        <CopyButton value={value} label={t('clics.copy', { what: label })} />
      </Group>
    </div>
  )
}

function Downloads({ address }: { address: string }): ReactNode {
  const { t } = useTranslation('contests')
  const [view, setView] = useState('jury')
  const link = (path: string, query: Record<string, string> = {}): string =>
    `${address}/${path}?${new URLSearchParams(view === 'public' ? { ...query, view } : query)}`
  return (
    <Section title={t('clics.files')} description={t('clics.filesHint')}>
      <Stack align="flex-start">
        <SegmentedControl
          aria-label={t('clics.view')}
          value={view}
          onChange={setView}
          data={[
            { value: 'jury', label: t('clics.juryView') },
            { value: 'public', label: t('clics.publicView') },
          ]}
        />
        <Text size="sm">{t(view === 'jury' ? 'clics.juryViewHint' : 'clics.publicViewHint')}</Text>
        <Button
          component="a"
          href={link('event-feed', { stream: 'false' })}
          download="event-feed.ndjson"
          leftSection={<IconDownload size={16} aria-hidden />}
        >
          {t('clics.downloadFeed')}
        </Button>
        <Group gap="md">
          {FILES.map((name) => (
            <Anchor key={name} size="sm" underline="always" href={link(name)} download={`${name}.json`}>
              {name}.json
            </Anchor>
          ))}
        </Group>
      </Stack>
    </Section>
  )
}

export function ToolsPage(): ReactNode {
  const { t } = useTranslation('contests')
  const contest = useContest()
  const { username } = useUser()
  if (!isStaff(contest, 'judge')) return <NotFoundPage />
  const address = `${window.location.origin}${API_ROOT}/clics/contests/${contest.id}`
  return (
    <Stack>
      <Section title={t('clics.connect')} description={t('clics.connectHint')}>
        <Stack>
          <Copyable label={t('clics.address')} value={address} />
          <Text size="sm">{t('clics.login')}</Text>
          <Copyable label={t('clics.resolver')} value={`resolver.sh ${address} ${username} PASSWORD`} />
          {contest.finalized_at === null && (
            <Alert icon={<IconInfoCircle aria-hidden />} role="note">
              {t('clics.notFinalized')}
            </Alert>
          )}
        </Stack>
      </Section>
      <Downloads address={address} />
    </Stack>
  )
}
