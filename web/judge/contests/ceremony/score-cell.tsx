import { Link } from '@tanstack/react-router'
import type { TFunction } from 'i18next'
import { memo, type ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { ContestProblemName, ContestRules } from '../../../../src/contracts/judge/contests/contests.ts'
import type { ScoreCell } from '../../../../src/contracts/judge/contests/scoreboard.ts'
import board from './board.module.css'
import classes from './cells.module.css'

export type CellState = 'first' | 'solved' | 'partial' | 'failed' | 'pending'

function stateOf({ is_first, solved_minute, pending, score }: ScoreCell): CellState {
  if (is_first) return 'first'
  if (pending > 0 && solved_minute === null) return 'pending'
  return solved_minute !== null ? 'solved' : score > 0 ? 'partial' : 'failed'
}

/** A cell in words. */
export function describeCell(t: TFunction<'contests'>, rules: ContestRules, label: string, cell: ScoreCell): string {
  const { tries, pending, solved_minute, score } = cell
  const facts = [
    rules === 'ioi' && t('ceremony.cell.points', { count: score }),
    solved_minute !== null && t('ceremony.cell.solved', { minute: solved_minute }),
    rules === 'icpc' && solved_minute === null && pending === 0 && t('ceremony.cell.unsolved'),
    tries > 0 && t('ceremony.cell.tries', { count: tries }),
    pending > 0 && t('ceremony.cell.pending', { count: pending }),
    cell.is_first && t('ceremony.cell.first'),
  ]
  return `${label}: ${facts.filter(Boolean).join(t('ceremony.cell.separator'))}`
}

/** No two states read alike, so none rests on its colour. */
function headlineOf(
  rules: ContestRules,
  state: CellState,
  { score, solved_minute }: ScoreCell,
  isTight: boolean,
): string {
  const points = isTight && score >= 10 ? Math.floor(score * 10) / 10 : score
  if (rules === 'ioi') return state === 'pending' ? `${points || ''}?` : String(points)
  return state === 'pending' ? '?' : state === 'failed' ? '×' : String(solved_minute)
}

interface CellProps {
  rules: ContestRules
  problem: ContestProblemName
  cell: ScoreCell | undefined
  /** There is no room for the word "tries". */
  isTight: boolean
  juryOf: string | undefined
  entrantId: string
  /** In the reveal: it is the next to show its result, or has just shown it. */
  cue: 'next' | 'shown' | undefined
}

export const Cell = memo(function Cell(props: CellProps): ReactNode {
  const { rules, problem, cell, isTight, juryOf, entrantId, cue } = props
  const { t } = useTranslation('contests')
  if (!cell || cell.tries + cell.pending + cell.score === 0) {
    return <td className={board.problem} data-untried={problem.label} />
  }
  const { tries, pending, score } = cell
  const state = stateOf(cell)
  const words = describeCell(t, rules, problem.label, cell)
  const headline = headlineOf(rules, state, cell, isTight)
  const count = isTight ? tries : t('ceremony.cell.tries', { count: tries })
  const result = (
    <span
      role="img"
      aria-label={words}
      title={words}
      className={classes.result}
      data-state={state}
      data-cue={cue}
      style={state === 'partial' ? { backgroundSize: `${(100 * score) / problem.weight}% 100%` } : undefined}
    >
      <b data-long={headline.length > 3 || undefined}>{headline}</b>
      <small>{pending > 0 ? [tries, pending].join(isTight ? '+' : ' + ') : count}</small>
    </span>
  )
  return (
    <td className={board.problem}>
      {juryOf ? (
        <Link
          to="/contests/$id/jury/runs"
          params={{ id: juryOf }}
          search={{ entrant: entrantId, problem: problem.id }}
          className={classes.runs}
        >
          {result}
        </Link>
      ) : (
        result
      )}
    </td>
  )
})
