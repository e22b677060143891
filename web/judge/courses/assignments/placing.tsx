import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { PlacedAssignmentProblem } from '../../../../src/contracts/judge/courses/assignments.ts'
import { ProblemFields } from '../../contests/setup/problem-fields.tsx'
import type { ProblemDraft } from '../../contests/setup/problem-list.ts'
import type { Fields } from '../../setting/draft-form.tsx'

export function toPlacement({
  problem_id,
  label,
  weight,
}: Pick<ProblemDraft, 'problem_id' | 'label' | 'weight'>): object {
  return { problem_id, label, weight: Number(weight) }
}

interface PlacingProps extends Omit<Fields<{ problems: ProblemDraft[] }>, 'isChanged'> {
  saved?: PlacedAssignmentProblem[]
  hasOpened?: boolean
}

export function Placing({ value, set, errors, saved = [], hasOpened }: PlacingProps): ReactNode {
  const { t } = useTranslation('courses')
  const rules = {
    ...{ weightLabel: t('assignments.problems.points'), usualWeight: 100, hasColors: false, mayAdd: true },
    removeWarning: hasOpened ? t('assignments.problems.removeWarning') : undefined,
  }
  const placed = saved.map((problem) => ({ ...problem, has_runs: problem.has_tries }))
  return <ProblemFields problems={value.problems} saved={placed} rules={rules} errors={errors} set={set} />
}
