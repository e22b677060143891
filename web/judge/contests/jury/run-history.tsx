import { Badge, Box, Button, Group, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { JuryJudging, JuryRunDetail, Ruling } from '../../../../src/contracts/judge/contests/jury.ts'
import { TextLink } from '../../../kit/links.tsx'
import { ProfileLink } from '../../../kit/profile-link.tsx'
import rows from '../../../kit/rows.module.css'
import { Section } from '../../../kit/section.tsx'
import { Time } from '../../../kit/time.tsx'
import { VerdictChange } from '../../rejudging/rejudged-list.tsx'
import { VerdictLabel } from '../../submissions/verdict.tsx'
import classes from '../../table.module.css'
import { formatRunTime } from '../../units.ts'
import { useContest } from '../use-contest.tsx'
import { PointsChange } from './run-facts.tsx'

function RulingRow({ ruling }: { ruling: Ruling }): ReactNode {
  const { t } = useTranslation('contests')
  const { kind, ruled_by } = ruling
  return (
    <li className={rows.row}>
      <div className={classes.name}>
        <Group gap="2px 12px">
          <Text size="sm" fw={600}>
            {t(`jury.${kind}.done`)}
          </Text>
          {(kind === 'override' || kind === 'restore') && (
            <>
              <VerdictChange before={ruling.verdict_before} after={ruling.verdict} />
              <PointsChange before={ruling.score_before} after={ruling.score} />
            </>
          )}
        </Group>
        <Text size="sm" style={{ whiteSpace: 'pre-wrap' }}>
          {ruling.reason}
        </Text>
        <Text size="xs" c="dimmed">
          <Time value={ruling.created_at} />
          {ruled_by && (
            <>
              {' '}
              · <ProfileLink person={ruled_by} />
            </>
          )}
        </Text>
      </div>
    </li>
  )
}

export function Rulings({ rulings }: { rulings: Ruling[] }): ReactNode {
  const { t } = useTranslation('contests')
  if (rulings.length === 0) return null
  return (
    <Section title={t('jury.run.rulings')} description={t('jury.run.rulingsHint')}>
      <ul className={rows.rows}>
        {rulings.map((ruling) => (
          <RulingRow key={ruling.id} ruling={ruling} />
        ))}
      </ul>
    </Section>
  )
}

function JudgingFacts({ judging }: { judging: JuryJudging }): ReactNode {
  const { t } = useTranslation(['contests', 'judge'])
  const { id } = useContest()
  const { number, verdict, status, time_ms, judged_at, rejudge_id: rejudgeId } = judging
  const facts = [
    t('jury.run.judging', { number }),
    judging.is_by_jury ? t('jury.run.byJury') : t('jury.run.version', { version: judging.problem_version }),
    time_ms !== null && formatRunTime(time_ms),
  ]
  return (
    <Box flex="1 1 200px">
      <Group gap="2px 8px">
        <VerdictLabel verdict={verdict} status={status} />
        {judging.is_current && verdict && <Badge size="sm">{t('judge:history.current')}</Badge>}
        {judging.is_held && (
          <Badge size="sm" color="gray">
            {t(judging.is_by_jury ? 'jury.run.takenBack' : 'jury.run.held')}
          </Badge>
        )}
      </Group>
      <Group gap="0 12px" fz="xs" c="dimmed">
        <span>{facts.filter(Boolean).join(' · ')}</span>
        {judged_at && <Time value={judged_at} />}
        {rejudgeId && (
          <TextLink
            to="/contests/$id/jury/rejudges/$rejudgeId"
            params={{ id, rejudgeId }}
            size="xs"
            py={4}
            underline="always"
          >
            {t('jury.run.itsRejudge')}
          </TextLink>
        )}
      </Group>
    </Box>
  )
}

export function Judgings({ run, onShow }: { run: JuryRunDetail; onShow(number: number): void }): ReactNode {
  const { t } = useTranslation('contests')
  if (run.judgings.length < 2) return null
  return (
    <Section title={t('jury.run.judgings')} description={t('jury.run.judgingsHint')}>
      <ul className={rows.rows}>
        {run.judgings.map((judging) => (
          <li key={judging.number} className={rows.row}>
            <JudgingFacts judging={judging} />
            {!judging.is_by_jury && (
              <Button
                size="xs"
                variant={judging.number === run.shown_judging ? 'light' : 'default'}
                aria-pressed={judging.number === run.shown_judging}
                onClick={() => onShow(judging.number)}
              >
                {t(judging.number === run.shown_judging ? 'jury.run.shown' : 'jury.run.show')}
              </Button>
            )}
          </li>
        ))}
      </ul>
    </Section>
  )
}
