import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { ScoreRow } from '../../../../src/contracts/judge/contests/scoreboard.ts'
import classes from './board.module.css'
import type { Columns } from './score-row.tsx'

/** It adds up only the cells on the page, so it tells nothing that they do not. */
export function SummaryRow({ rows, columns }: { rows: readonly ScoreRow[]; columns: Columns }): ReactNode {
  const { t } = useTranslation('contests')
  const allCells = rows.flatMap(({ cells }) => cells)
  return (
    <tr className={classes.row}>
      <td className={classes.rank} />
      <th scope="row" className={classes.name}>
        {t('ceremony.summary.title')}
        <small>{t('ceremony.summary.hint')}</small>
      </th>
      {columns.totals.map((total) => (
        <td key={total} className={classes.total} />
      ))}
      {columns.problems.map(({ id, label }) => {
        const cells = allCells.filter(({ problem_id }) => problem_id === id)
        const solved = cells.filter(({ solved_minute }) => solved_minute !== null).length
        const tries = cells.reduce((sum, cell) => sum + cell.tries + cell.pending, 0)
        const words = [t('ceremony.summary.solvers', { count: solved }), t('ceremony.cell.tries', { count: tries })]
        const name = `${label}: ${words.join(t('ceremony.cell.separator'))}`
        return (
          <td key={id} className={classes.problem} aria-label={name} title={name}>
            <b>{solved}</b>
            <small>{columns.isTight ? tries : words[1]}</small>
          </td>
        )
      })}
    </tr>
  )
}
