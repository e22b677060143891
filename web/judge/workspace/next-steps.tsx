import { IconArrowRight } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Submission } from '../../../src/contracts/judge/submissions.ts'
import { ButtonLink } from '../../kit/links.tsx'
import { useNextProblems } from '../problems/use-next-problems.ts'

/** Where to go from a solution that was accepted in practice. */
export function NextSteps({ submission: { id, problem_id, is_shared } }: { submission: Submission }): ReactNode {
  const { t } = useTranslation('judge')
  const unsolved = [...useNextProblems('untried').items, ...useNextProblems('attempted').items]
  const next = unsolved.find((problem) => problem.id !== problem_id)
  return (
    <>
      {next && (
        <ButtonLink
          to="/problems/$id"
          params={{ id: next.slug }}
          variant="light"
          size="xs"
          rightSection={<IconArrowRight size={14} aria-hidden />}
        >
          {t('result.nextProblem')}
        </ButtonLink>
      )}
      {!is_shared && (
        <ButtonLink to="/submissions/$id" params={{ id }} variant="default" size="xs">
          {t('result.share')}
        </ButtonLink>
      )}
    </>
  )
}
