import { Box, Button, Code, Group, Stack, Text } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { useNavigate } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Entrant, Entry } from '../../../../src/contracts/judge/contests/entrants.ts'
import { api, apiPath } from '../../../kit/api.ts'
import { CopyButton } from '../../../kit/copy-button.tsx'
import { showDialog } from '../../../kit/dialog.ts'
import { LoginButton } from '../../../kit/login-button.tsx'
import { Section } from '../../../kit/section.tsx'
import { useSession } from '../../../kit/session.ts'
import { QueryState } from '../../../kit/states.tsx'
import { useContest } from '../use-contest.tsx'
import { EntrantFacts } from './entrant-facts.tsx'
import { EntryForm, RenameDialog, SwitchTeamDialog } from './entry-form.tsx'
import { entrantsKey, refreshContest, useDeed } from './queries.ts'

function TeamCode({ code }: { code: string }): ReactNode {
  const { t } = useTranslation('contests')
  const { id, max_team_size, entry } = useContest()
  const deed = useDeed(id)
  const shown = code.replace(/(.{4})(?=.)/g, '$1-')
  const question = {
    title: t('entrants.entry.renew'),
    message: t('entrants.entry.renewWarning'),
    action: t('entrants.replace'),
  }
  return (
    <Box>
      <Text size="sm" fw={600}>
        {t('entrants.entry.code')}
      </Text>
      <Text size="xs" c="dimmed">
        {t(entry === 'invitation' ? 'entrants.entry.codeHintInvited' : 'entrants.entry.codeHint', {
          size: max_team_size,
        })}
      </Text>
      <Group gap={4} mt={4}>
        <Code fz="md">{shown}</Code>
        <CopyButton value={shown} />
        <Button
          variant="subtle"
          size="xs"
          onClick={() => deed.mutate({ question, act: () => api.post(apiPath`/contests/${id}/entry/team-code`) })}
        >
          {t('entrants.entry.renew')}
        </Button>
      </Group>
    </Box>
  )
}

function Entered({ entry, entrant }: { entry: Entry; entrant: Entrant }): ReactNode {
  const { t } = useTranslation(['contests', 'shell'])
  const contest = useContest()
  const contestId = contest.id
  const deed = useDeed(contestId)
  const navigate = useNavigate()
  const way = entrant.members.length > 1 ? 'leave' : 'withdraw'
  const isByInvitation = contest.entry === 'invitation'
  const question = {
    title: t(`entrants.entry.${way}`),
    message: t(isByInvitation ? 'entrants.entry.invitationWarning' : `entrants.entry.${way}Warning`),
    action: t(`entrants.entry.${way}`),
  }
  async function leave(): Promise<void> {
    await api.delete(apiPath`/contests/${contestId}/entry`)
    if (isByInvitation) await navigate({ to: '/contests' })
  }
  return (
    <Section
      title={t('entrants.entry.yours')}
      description={t(entrant.disqualification ? 'entrants.entry.disqualified' : 'entrants.entry.entered')}
    >
      <Stack gap="sm">
        <EntrantFacts entrant={entrant} hasProfiles />
        {entry.team_code && entrant.members.length < contest.max_team_size && <TeamCode code={entry.team_code} />}
        <Group gap="xs" display={entry.may_rename || entry.may_leave ? undefined : 'none'}>
          {entry.may_rename && (
            <Button
              variant="default"
              size="xs"
              onClick={() =>
                showDialog((close) => <RenameDialog contestId={contestId} entrant={entrant} onClose={close} />)
              }
            >
              {t('shell:edit')}
            </Button>
          )}
          {entry.may_leave && contest.max_team_size > 1 && (
            <Button
              variant="default"
              size="xs"
              onClick={() => showDialog((close) => <SwitchTeamDialog contestId={contestId} onClose={close} />)}
            >
              {t('entrants.entry.switch')}
            </Button>
          )}
          {entry.may_leave && (
            <Button variant="default" size="xs" onClick={() => deed.mutate({ question, act: leave })}>
              {t(`entrants.entry.${way}`)}
            </Button>
          )}
        </Group>
      </Stack>
    </Section>
  )
}

/** The reader's entry, or the way to make one. It is empty for the staff, and for outsiders after the end. */
export function EntryPanel(): ReactNode {
  const { t } = useTranslation('contests')
  const { id, entry: kind, max_team_size, my_role } = useContest()
  const { user } = useSession()
  const query = useQuery({
    queryKey: [...entrantsKey(id), 'own'],
    queryFn: () => api.get<Entry>(apiPath`/contests/${id}/entry`),
    enabled: !my_role,
  })
  if (my_role) return null
  return (
    <QueryState query={query}>
      {(entry) => {
        if (entry.entrant) return <Entered entry={entry} entrant={entry.entrant} />
        if (!entry.may_enter) return null
        return (
          <Section
            title={t('entrants.entry.title')}
            description={t(kind === 'public' ? 'entrants.entry.optional' : 'entrants.entry.needed')}
          >
            {user ? (
              <EntryForm contestId={id} hasTeams={max_team_size > 1} onEntered={() => refreshContest(id)} />
            ) : (
              <Group>
                <LoginButton>{t('entrants.entry.logIn')}</LoginButton>
              </Group>
            )}
          </Section>
        )
      }}
    </QueryState>
  )
}
