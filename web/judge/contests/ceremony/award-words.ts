import type { TFunction } from 'i18next'
import type { AwardName, Awards, Winner } from '../../../../src/contracts/judge/contests/ceremony.ts'
import type { ContestRules } from '../../../../src/contracts/judge/contests/contests.ts'
import { totalsFor } from './score-table.tsx'

type T = TFunction<'contests'>

export type AwardSubjects = Pick<Awards, 'problems' | 'groups'>

export function awardKey({ kind, problem_id, group_id }: AwardName): string {
  return problem_id ?? group_id ?? kind
}

export function nameAward(t: T, { problems, groups }: AwardSubjects, award: AwardName): string {
  if (award.kind === 'first_solve') {
    return t('ceremony.awards.first_solve', { label: problems.find(({ id }) => id === award.problem_id)?.label })
  }
  if (award.kind === 'group_winner') {
    return t('ceremony.awards.group_winner', { group: groups.find(({ id }) => id === award.group_id)?.name })
  }
  return t(`ceremony.awards.${award.kind}`)
}

/** Such as "9 solved · penalty 1068". */
export function describeTotals(
  t: T,
  rules: ContestRules,
  { problems }: AwardSubjects,
  row: Pick<Winner, 'solved' | 'score' | 'penalty'>,
): string {
  return totalsFor(rules, problems)
    .map((total) => t(`ceremony.totals.${total}`, { count: row[total] }))
    .join(' · ')
}
