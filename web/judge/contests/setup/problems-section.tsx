import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { Section } from '../../../kit/section.tsx'
import { useSession } from '../../../kit/session.ts'
import { DraftForm } from '../../setting/draft-form.tsx'
import { useContest } from '../use-contest.tsx'
import { PLACED_FIELDS, ProblemFields } from './problem-fields.tsx'
import { type ProblemDraft, toDraft } from './problem-list.ts'
import { Unsaved } from './unsaved.tsx'
import { type SetupProps, useSave } from './use-setup.ts'

export function ProblemsSection({ setup }: SetupProps): ReactNode {
  const { t } = useTranslation('contests')
  const { id, rules, phase, is_published, finalized_at } = useContest()
  const listRules = {
    weightLabel: t(`setup.problems.weights.${rules}`),
    usualWeight: rules === 'icpc' ? 1 : 100,
    hasColors: true,
    mayAdd: !useSession().user?.confinement && !(phase === 'ended' && (is_published || setup.has_runs)),
    removeWarning: is_published && phase !== 'upcoming' ? t('setup.problems.removeWarning') : undefined,
  }
  const save = useSave()
  const toPlacement = ({ key, problem_id, label, color, weight }: ProblemDraft): object => ({
    ...(problem_id ? { problem_id } : { id: key }),
    ...{ label, color, weight },
  })
  return (
    <Section
      title={t('setup.tabs.problems')}
      description={t(finalized_at ? 'setup.form.isFinal' : 'setup.problems.hint')}
    >
      <DraftForm
        draftKey={`${id}:problems`}
        saved={{ problems: setup.problems.map(toDraft) }}
        placed={PLACED_FIELDS}
        save={({ problems }) => save('put', '/problems', { problems: problems.map(toPlacement) })}
      >
        {({ value, set, errors, isChanged }) => (
          <>
            <Unsaved title={t('setup.tabs.problems')} isChanged={isChanged} />
            <ProblemFields {...value} saved={setup.problems} rules={listRules} errors={errors} set={set} />
          </>
        )}
      </DraftForm>
    </Section>
  )
}
