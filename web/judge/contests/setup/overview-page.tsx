import { Alert, Card, Group, Stack, Text, Title } from '@mantine/core'
import { IconEyeOff } from '@tabler/icons-react'
import { lazy, type ReactNode, Suspense } from 'react'
import { useTranslation } from 'react-i18next'
import { useLanguage } from '../../../kit/i18n.ts'
import { ButtonLink } from '../../../kit/links.tsx'
import { Slot } from '../../../kit/slot.tsx'
import { LoadingState } from '../../../kit/states.tsx'
import { Time } from '../../../kit/time.tsx'
import { languageName } from '../../languages.ts'
import { EntryPanel } from '../entrants/entry-panel.tsx'
import { isStaff, useContest } from '../use-contest.tsx'
import { formatLength } from './durations.ts'
import classes from './setup.module.css'

/** It brings KaTeX. */
const StatementBody = lazy(async () => ({ default: (await import('../../problems/statement-body.tsx')).StatementBody }))

function Facts(): ReactNode {
  const { t } = useTranslation('contests')
  const { starts_at, ends_at, freezes_at, entry, max_team_size, languages, medals } = useContest()
  const language = useLanguage()
  const facts = {
    start: <Time value={starts_at} />,
    freeze: freezes_at && <Time value={freezes_at} />,
    end: <Time value={ends_at} />,
    length: formatLength(Date.parse(ends_at) - Date.parse(starts_at), language),
    entry: t(`setup.entries.${entry}`),
    teams: max_team_size > 1 ? t('setup.overview.teamsOf', { count: max_team_size }) : t('setup.overview.alone'),
    languages: languages?.map(languageName).join(', ') ?? t('setup.overview.allLanguages'),
    medals: medals.gold + medals.silver + medals.bronze > 0 && t('setup.overview.medalCounts', medals),
  }
  const names = (Object.keys(facts) as (keyof typeof facts)[]).filter((name) => facts[name])
  return (
    <Card component="section" aria-label={t('setup.overview.facts')}>
      <dl className={classes.facts}>
        {names.map((name) => (
          <div key={name}>
            <dt>{t(`setup.overview.${name}`)}</dt>
            <dd>{facts[name]}</dd>
          </div>
        ))}
      </dl>
    </Card>
  )
}

function Scoring(): ReactNode {
  const { t } = useTranslation('contests')
  const { rules, ioi_scoring, penalty_minutes, freezes_at, opens_for_practice, is_imported } = useContest()
  const lines =
    rules === 'icpc'
      ? [t('setup.scoring.icpcOrder'), t('setup.scoring.icpcPenalty', { count: penalty_minutes })]
      : [t('setup.scoring.ioiOrder'), t(`setup.scoring.${ioi_scoring}`)]
  if (freezes_at) lines.push(t('setup.scoring.freeze'))
  if (is_imported) lines.push(t('setup.scoring.imported'))
  else lines.push(t('setup.scoring.lastSecond'))
  if (opens_for_practice && !is_imported) lines.push(t('setup.scoring.practice'))
  return (
    <Card component="section">
      <Title order={2}>{t('setup.scoring.title')}</Title>
      <ul className={classes.points}>
        {lines.map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
    </Card>
  )
}

/** Where each reader goes once the contest is over. */
function Aftermath(): ReactNode {
  const { t } = useTranslation('contests')
  const contest = useContest()
  const { id, is_frozen, finalized_at } = contest
  const hasToClose = isStaff(contest, 'organiser') && (is_frozen || !finalized_at)
  const state = hasToClose ? 'toClose' : is_frozen ? 'frozen' : finalized_at ? 'final' : 'provisional'
  const to = hasToClose || state === 'final' ? '/contests/$id/results' : '/contests/$id/scoreboard'
  return (
    <Alert role="note">
      <Group justify="space-between" gap="xs">
        <Text size="sm" flex="1 1 220px">
          {t(`setup.overview.ended.${state}`)}
        </Text>
        <ButtonLink to={to} params={{ id }} size="xs">
          {t(hasToClose ? 'setup.overview.close' : 'setup.overview.standings')}
        </ButtonLink>
      </Group>
    </Alert>
  )
}

export function OverviewPage(): ReactNode {
  const { t } = useTranslation('contests')
  const contest = useContest()
  const { id, description_html, phase, entry, my_entrant, my_role } = contest
  const mayCompete = phase === 'running' && !my_role && (my_entrant ? !my_entrant.is_disqualified : entry === 'public')
  return (
    <div className={`${classes.overview} ${classes.parts}`}>
      <Stack miw={0}>
        {!contest.is_published && (
          <Alert role="note" icon={<IconEyeOff aria-hidden />}>
            <Group justify="space-between" gap="xs">
              <Text size="sm">{t('setup.publishing.isDraft')}</Text>
              {isStaff(contest, 'organiser') && (
                <ButtonLink to="/contests/$id/settings" params={{ id }} size="xs">
                  {t('setup.overview.goOn')}
                </ButtonLink>
              )}
            </Group>
          </Alert>
        )}
        {mayCompete && (
          <ButtonLink to="/contests/$id/problems" params={{ id }} size="md">
            {t('setup.overview.openProblems')}
          </ButtonLink>
        )}
        {phase === 'ended' && contest.is_published && <Aftermath />}
        <EntryPanel />
        {isStaff(contest, 'organiser') && contest.is_published && entry !== 'invitation' && (
          <Slot name="announceContest" contest={contest} />
        )}
      </Stack>
      <Facts />
      <Stack miw={0}>
        {description_html && (
          <Card>
            <Suspense fallback={<LoadingState />}>
              <StatementBody html={description_html} language="" />
            </Suspense>
          </Card>
        )}
        <Scoring />
      </Stack>
    </div>
  )
}
