import { Badge, Group } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { ContestRejudge } from '../../../../src/contracts/judge/contests/jury-rejudges.ts'
import { languageName } from '../../languages.ts'

const COLORS = { judging: 'brand', ready: 'orange', applying: 'brand', applied: 'teal', cancelled: 'gray' }

/** What it covers, in a few words. */
export function Scope({ rejudge }: { rejudge: ContestRejudge }): ReactNode {
  const { t } = useTranslation(['contests', 'judge'])
  const { problem, entrant, run_id, verdict, language } = rejudge
  const whole = t(run_id ? 'jury.rejudge.oneRun' : 'judge:rejudge.allProblems')
  const parts = [
    problem ? `${problem.label}. ${problem.title}` : whole,
    entrant?.name,
    verdict && t(`judge:verdicts.${verdict}`),
    language && languageName(language),
    rejudge.includes_overridden && t('jury.rejudge.withOverridden'),
  ]
  return parts.filter(Boolean).join(' · ')
}

export function Tally({ rejudge }: { rejudge: ContestRejudge }): ReactNode {
  const { t } = useTranslation(['contests', 'judge'])
  const { status, judged_count, applied_count, total_count: total, changed_count, failed_count } = rejudge
  return (
    <Group gap="2px 12px" fz="sm">
      <Badge color={COLORS[status]}>{t(`jury.rejudge.statuses.${status}`)}</Badge>
      <span>
        {status === 'applying'
          ? t('jury.rejudge.applied', { applied: applied_count, total })
          : t('judge:rejudge.judged', { judged: judged_count, total })}
      </span>
      <span>{t('judge:rejudge.changed', { number: changed_count })}</span>
      {failed_count > 0 && <span>{t('judge:rejudge.failed', { number: failed_count })}</span>}
    </Group>
  )
}
