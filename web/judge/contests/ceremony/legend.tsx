import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { ContestRules } from '../../../../src/contracts/judge/contests/contests.ts'
import classes from './cells.module.css'
import type { CellState } from './score-cell.tsx'

const EXAMPLES: Record<ContestRules, Partial<Record<CellState, string>>> = {
  icpc: { first: '12', solved: '47', failed: '×', pending: '?' },
  ioi: { first: '100', solved: '100', partial: '40', pending: '?' },
}

export function Legend({ rules }: { rules: ContestRules }): ReactNode {
  const { t } = useTranslation('contests')
  return (
    <ul className={classes.legend} aria-label={t('ceremony.legend.label')}>
      {(Object.keys(EXAMPLES[rules]) as CellState[]).map((state) => (
        <li key={state}>
          <span className={classes.result} data-state={state} aria-hidden>
            <b>{EXAMPLES[rules][state]}</b>
          </span>
          {t(`ceremony.legend.${state === 'solved' && rules === 'ioi' ? 'full' : state}`)}
        </li>
      ))}
    </ul>
  )
}
