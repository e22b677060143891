import { useViewportSize } from '@mantine/hooks'
import { type CSSProperties, type ReactNode, useMemo } from 'react'
import { useTranslation } from 'react-i18next'
import type { ContestProblemName, ContestRules } from '../../../../src/contracts/judge/contests/contests.ts'
import type { ScoreRow } from '../../../../src/contracts/judge/contests/scoreboard.ts'
import { ProblemLabel } from '../competing/problem-label.tsx'
import classes from './board.module.css'
import { type Columns, Row, type RowMarks, type Total } from './score-row.tsx'
import { SummaryRow } from './summary-row.tsx'
import { useRowMoves } from './use-row-moves.ts'

const MARGINS_PX = 34
const NAMES_PX = 400
const SMALLEST_CELL_PX = 31
const SMALLEST_STACKED_CELL_PX = 24
const WORDY_CELL_PX = 48
const MOST_WORDY_CELLS = 18

export function totalsFor(rules: ContestRules, problems: readonly ContestProblemName[]): Total[] {
  if (rules === 'ioi') return ['score']
  return problems.some(({ weight }) => weight !== 1) ? ['score', 'penalty'] : ['solved', 'penalty']
}

/** The table never scrolls sideways. Where its problems do not fit beside a name, they go below it, in even lines. */
function fit(windowPx: number, count: number): { lines: number; isTight: boolean } {
  const roomPx = windowPx - MARGINS_PX
  const cellPx = (roomPx - NAMES_PX) / count
  if (count === 0 || cellPx >= SMALLEST_CELL_PX) {
    return { lines: 0, isTight: cellPx < WORDY_CELL_PX || count > MOST_WORDY_CELLS }
  }
  const lines = Math.ceil(count / Math.max(1, Math.floor(roomPx / SMALLEST_STACKED_CELL_PX)))
  return { lines, isTight: roomPx / Math.ceil(count / lines) < WORDY_CELL_PX }
}

interface ScoreTableProps {
  label: string
  rules: ContestRules
  problems: readonly ContestProblemName[]
  rows: readonly ScoreRow[]
  marksOf(row: ScoreRow, index: number): RowMarks
  /** The reader's own row, when it is not among `rows`. */
  pinned?: ScoreRow | undefined
  /** `rows` are the whole scoreboard, so each problem's totals follow them. */
  hasSummary?: boolean
  /** It fills a projector's screen, and takes its size from there. */
  isStaged?: boolean
  juryOf?: Columns['juryOf']
}

export function ScoreTable(props: ScoreTableProps): ReactNode {
  const { label, rules, problems, rows, marksOf, pinned, hasSummary, isStaged, juryOf } = props
  const { t } = useTranslation('contests')
  const { lines, isTight } = fit(useViewportSize().width || window.innerWidth, problems.length)
  const columns = useMemo<Columns>(
    () => ({ rules, problems, totals: totalsFor(rules, problems), isTight, juryOf }),
    [rules, problems, isTight, juryOf],
  )
  const body = useRowMoves(rows.map(({ id }) => id))
  const sizes = {
    '--problems': problems.length,
    '--lines': lines,
    '--per-line': Math.ceil(problems.length / Math.max(1, lines)),
    '--totals': columns.totals.length,
  }
  return (
    <table
      aria-label={label}
      className={classes.board}
      data-stacked={lines > 0 || undefined}
      data-tight={isTight || undefined}
      data-staged={isStaged || undefined}
      style={sizes as CSSProperties}
    >
      <thead>
        <tr className={classes.row}>
          <th scope="col" className={classes.rank}>
            <small>{t('ceremony.board.rank')}</small>
          </th>
          <th scope="col" className={classes.name}>
            <small>{t('ceremony.board.name')}</small>
          </th>
          {columns.totals.map((total) => (
            <th key={total} scope="col" className={classes.total}>
              <small>{t(`ceremony.board.${total}`)}</small>
            </th>
          ))}
          {problems.map((problem) => (
            <th key={problem.id} scope="col" className={classes.problem} title={`${problem.label}: ${problem.title}`}>
              <ProblemLabel problem={problem} />
              {columns.totals.includes('score') && lines === 0 && <small>{problem.weight}</small>}
            </th>
          ))}
        </tr>
      </thead>
      <tbody ref={body}>
        {rows.map((row, index) => (
          <Row key={row.id} row={row} columns={columns} {...marksOf(row, index)} />
        ))}
      </tbody>
      {hasSummary && (
        <tbody className={classes.summary}>
          <SummaryRow rows={rows} columns={columns} />
        </tbody>
      )}
      {pinned && (
        <tfoot>
          <Row row={pinned} columns={columns} {...marksOf(pinned, rows.length)} />
        </tfoot>
      )}
    </table>
  )
}
