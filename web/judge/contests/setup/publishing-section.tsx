import { Button, Group, Stack, Text, ThemeIcon } from '@mantine/core'
import { IconAlertTriangle, IconCheck } from '@tabler/icons-react'
import { useMutation, useQueryClient } from '@tanstack/react-query'
import { useNavigate } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { PlacedProblem } from '../../../../src/contracts/judge/contests/setup.ts'
import { api, apiPath } from '../../../kit/api.ts'
import { askToConfirm } from '../../../kit/confirm.ts'
import { errorText } from '../../../kit/error-text.ts'
import { fieldErrors } from '../../../kit/form.tsx'
import { ButtonLink } from '../../../kit/links.tsx'
import { Section } from '../../../kit/section.tsx'
import { Slot } from '../../../kit/slot.tsx'
import { toast, toastError, toastFailure } from '../../../kit/toast.ts'
import { languageName } from '../../languages.ts'
import { CONTESTS_KEY } from '../contest-key.ts'
import { useContest, wholeContestKey } from '../use-contest.tsx'
import { type SetupProps, useLanguageList, useSave } from './use-setup.ts'

/** What would spoil the contest if it began now. */
function useWarnings({ problems, entrant_count }: SetupProps['setup']): string[] {
  const { t } = useTranslation('contests')
  const { entry, languages } = useContest()
  const working = useLanguageList()?.items.map(({ id }) => id)
  const labelsOf = (has: (problem: PlacedProblem) => boolean): string =>
    problems
      .filter(has)
      .map(({ label }) => label)
      .join(', ')
  const untested = labelsOf((problem) => !problem.has_tests)
  const recalled = labelsOf((problem) => problem.is_recalled)
  const open = labelsOf((problem) => problem.is_public)
  const missing = (languages ?? []).filter((id) => working && !working.includes(id))
  return [
    problems.length === 0 && t('setup.publishing.noProblems'),
    untested && t('setup.publishing.untested', { labels: untested }),
    recalled && t('setup.publishing.recalled', { labels: recalled }),
    open && t('setup.publishing.public', { labels: open }),
    working?.length === 0 && t('setup.publishing.noJudge'),
    missing.length > 0 && t('setup.publishing.missingLanguages', { names: missing.map(languageName).join(', ') }),
    entry === 'invitation' && entrant_count === 0 && t('setup.publishing.nobodyInvited'),
  ].filter((warning): warning is string => Boolean(warning))
}

function Finding({ isGood, children }: { isGood?: boolean; children: string }): ReactNode {
  const Picture = isGood ? IconCheck : IconAlertTriangle
  return (
    <Group gap="xs" wrap="nowrap" align="flex-start">
      <ThemeIcon variant="light" size="sm" color={isGood ? 'green' : 'yellow'}>
        <Picture size={14} aria-hidden />
      </ThemeIcon>
      <Text size="sm">{children}</Text>
    </Group>
  )
}

/** `unsaved` names the sections below that hold changes. */
export function PublishingSection({ setup, unsaved }: SetupProps & { unsaved: string[] }): ReactNode {
  const { t } = useTranslation('contests')
  const contest = useContest()
  const { id, is_published, is_imported, phase, entry } = contest
  const save = useSave()
  const pending = unsaved.length > 0 && t('setup.publishing.unsaved', { sections: unsaved.join(' · ') })
  const warnings = [...(pending ? [pending] : []), ...useWarnings(setup)]
  const deed = is_published ? 'unpublish' : 'publish'
  const toggling = useMutation({
    mutationFn: () => save('patch', '', { is_published: !is_published }),
    onSuccess: () => toast(t('setup.publishing.done')),
    onError: (error) => toastFailure(fieldErrors(error).ends_at ?? errorText(error)),
  })
  async function toggle(): Promise<void> {
    const action = t(`setup.publishing.${deed}`)
    const doubts = [pending, phase === 'running' && t('setup.publishing.startsAtOnce')].filter(Boolean)
    const message = is_published ? t('setup.publishing.unpublishWarning') : doubts.join(' ')
    if (!message || (await askToConfirm({ title: action, message, action, isDestructive: is_published })))
      toggling.mutate()
  }
  const audience = entry === 'invitation' ? 'isForEntrants' : phase === 'upcoming' ? 'isForAll' : 'isOpen'
  const button = (!setup.has_runs || is_imported || !is_published) && (
    <Button variant={is_published ? 'default' : 'filled'} loading={toggling.isPending} onClick={toggle}>
      {t(`setup.publishing.${deed}`)}
    </Button>
  )
  return (
    <Section
      title={t('setup.publishing.title')}
      description={t(`setup.publishing.${is_published ? audience : 'isDraft'}`)}
      action={button}
    >
      <Stack gap="xs">
        {phase !== 'ended' && warnings.map((warning) => <Finding key={warning}>{warning}</Finding>)}
        {phase === 'ended' && !is_published && !is_imported && <Finding>{t('fields.end_in_past')}</Finding>}
        {phase !== 'ended' && warnings.length === 0 && <Finding isGood>{t('setup.publishing.ready')}</Finding>}
        <Text size="sm" c="dimmed">
          {t('setup.publishing.counts', { problems: setup.problems.length, entrants: setup.entrant_count })}
        </Text>
        {phase !== 'ended' && (
          <Group gap="xs">
            <ButtonLink to="/contests/$id/entrants" params={{ id }} variant="default">
              {t('setup.publishing.invite')}
            </ButtonLink>
            <ButtonLink to="/contests/$id/accounts" params={{ id }} variant="default">
              {t('setup.publishing.makeLogins')}
            </ButtonLink>
            {is_published && entry !== 'invitation' && <Slot name="announceContest" contest={contest} />}
          </Group>
        )}
      </Stack>
    </Section>
  )
}

export function DeleteSection({ setup }: SetupProps): ReactNode {
  const { t } = useTranslation(['contests', 'shell'])
  const { id, title, is_imported } = useContest()
  const isKept = setup.has_runs && !is_imported
  const [navigate, queries] = [useNavigate(), useQueryClient()]
  const deleting = useMutation({
    async mutationFn() {
      await api.delete(apiPath`/contests/${id}`)
      queries.removeQueries({ queryKey: CONTESTS_KEY })
      await navigate({ to: '/contests' })
      queries.removeQueries({ queryKey: wholeContestKey(id) })
    },
    onError: toastError,
  })
  async function remove(): Promise<void> {
    const question = { title: t('setup.deleting.title'), message: t('setup.deleting.warning', { title }) }
    if (await askToConfirm({ ...question, action: t('shell:delete') })) deleting.mutate()
  }
  return (
    <Section
      title={t('setup.deleting.title')}
      description={t(isKept ? 'setup.deleting.hasRuns' : 'setup.deleting.hint')}
    >
      <Group>
        <Button color="red" variant="light" disabled={isKept} loading={deleting.isPending} onClick={remove}>
          {t('setup.deleting.title')}
        </Button>
      </Group>
    </Section>
  )
}
