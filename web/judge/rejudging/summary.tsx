import { Badge, Group } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Rejudge } from '../../../src/contracts/judge/rejudges.ts'
import { useLanguage } from '../../kit/i18n.ts'
import { languageName } from '../languages.ts'
import { titleIn } from '../problems/title.ts'

export const REJUDGES_KEY = ['judge', 'rejudges']

const COLORS = { running: 'brand', done: 'teal', cancelled: 'gray' }

/** What it covers, in a few words. */
export function Scope({
  rejudge: { problem, submission_id, author, verdict, language },
}: {
  rejudge: Rejudge
}): ReactNode {
  const { t } = useTranslation('judge')
  const pageLanguage = useLanguage()
  const parts = [
    problem ? titleIn(problem, pageLanguage) : t('rejudge.allProblems'),
    submission_id && t('rejudge.oneSubmission'),
    author && `@${author.username}`,
    verdict && t(`verdicts.${verdict}`),
    language && languageName(language),
  ]
  return parts.filter(Boolean).join(' · ')
}

export function Tally({ rejudge }: { rejudge: Rejudge }): ReactNode {
  const { t } = useTranslation('judge')
  const { status, judged_count, total_count, changed_count, failed_count } = rejudge
  return (
    <Group gap="2px 12px" fz="sm">
      <Badge color={COLORS[status]}>{t(`rejudge.statuses.${status}`)}</Badge>
      <span>{t('rejudge.judged', { judged: judged_count, total: total_count })}</span>
      <span>{t('rejudge.changed', { number: changed_count })}</span>
      {failed_count > 0 && <span>{t('rejudge.failed', { number: failed_count })}</span>}
    </Group>
  )
}
