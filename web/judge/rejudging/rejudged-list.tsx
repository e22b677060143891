import { Group, NativeSelect, Stack, Text, VisuallyHidden } from '@mantine/core'
import { IconArrowRight } from '@tabler/icons-react'
import { type ReactNode, useEffect } from 'react'
import { useTranslation } from 'react-i18next'
import type { Rejudge, RejudgedSubmission } from '../../../src/contracts/judge/rejudges.ts'
import type { Verdict } from '../../../src/contracts/verdicts.ts'
import { useAddressChoice } from '../../kit/address-state.ts'
import { apiPath } from '../../kit/api.ts'
import { TextLink } from '../../kit/links.tsx'
import { ListState, usePagedList } from '../../kit/paged-list.tsx'
import { Section } from '../../kit/section.tsx'
import { EmptyState } from '../../kit/states.tsx'
import { languageName } from '../languages.ts'
import { PersonLink, ProblemLink } from '../submissions/links.tsx'
import { VerdictLabel } from '../submissions/verdict.tsx'
import { REJUDGES_KEY } from './summary.tsx'

export const OUTCOMES = ['changed', 'failed', 'same', 'pending'] as const

export function VerdictChange({ before, after }: { before: Verdict | null; after: Verdict | null }): ReactNode {
  const { t } = useTranslation('judge')
  return (
    <Group component="span" gap="0 8px">
      {before ? (
        <VerdictLabel verdict={before} />
      ) : (
        <Text span size="sm" c="dimmed">
          {t('rejudge.unjudged')}
        </Text>
      )}
      <IconArrowRight size={14} aria-hidden />
      <VisuallyHidden>{t('rejudge.becomes')}</VisuallyHidden>
      <VerdictLabel verdict={after} status={after ? 'done' : 'queued'} />
    </Group>
  )
}

function Row({ item, hasProblem }: { item: RejudgedSubmission; hasProblem: boolean }): ReactNode {
  const { t } = useTranslation('judge')
  const isScoreChange = item.outcome === 'changed' && item.verdict === item.verdict_before
  return (
    <Group component="li" justify="space-between" gap="2px 16px">
      <TextLink to="/submissions/$id" params={{ id: item.id }} py={2}>
        <VerdictChange before={item.verdict_before} after={item.verdict} />
      </TextLink>
      <Group gap="2px 12px" fz="sm">
        {isScoreChange && <span>{t('result.points', { score: `${item.score_before} → ${item.score}` })}</span>}
        {hasProblem && <ProblemLink problem={item.problem} />}
        <PersonLink person={item.author} />
        <Text span size="sm" c="dimmed">
          {languageName(item.language)}
        </Text>
      </Group>
    </Group>
  )
}

export function RejudgedList({ rejudge: { id, problem, judged_count, status } }: { rejudge: Rejudge }): ReactNode {
  const { t } = useTranslation('judge')
  const [outcome, setOutcome] = useAddressChoice('outcome', OUTCOMES)
  const list = usePagedList<RejudgedSubmission>(REJUDGES_KEY, apiPath`/rejudges/${id}/submissions`, {
    query: { outcome },
  })
  const { refetch } = list.query
  // Progress is the sign that the list has changed.
  useEffect(() => void refetch(), [refetch, judged_count, status])
  const choice = (
    <NativeSelect
      aria-label={t('rejudge.outcome')}
      data={OUTCOMES.map((value) => ({ value, label: t(`rejudge.outcomes.${value}`) }))}
      value={outcome}
      onChange={(event) => setOutcome(event.currentTarget.value)}
    />
  )
  return (
    <Section title={t('submissions.title')} description={t('rejudge.listHint')} action={choice}>
      <ListState
        list={list}
        empty={<EmptyState title={t('submissions.noMatch')} description={t('rejudge.otherOutcome')} />}
      >
        {(items) => (
          <Stack component="ul" gap="sm" m={0} p={0}>
            {items.map((item) => (
              <Row key={item.id} item={item} hasProblem={problem === null} />
            ))}
          </Stack>
        )}
      </ListState>
    </Section>
  )
}
