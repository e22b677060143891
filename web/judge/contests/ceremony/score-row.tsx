import { VisuallyHidden } from '@mantine/core'
import { memo, type ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Medal } from '../../../../src/contracts/judge/contests/ceremony.ts'
import type { ContestProblemName, ContestRules } from '../../../../src/contracts/judge/contests/contests.ts'
import type { ScoreRow } from '../../../../src/contracts/judge/contests/scoreboard.ts'
import classes from './board.module.css'
import { EntrantName } from './entrant-name.tsx'
import { Cell } from './score-cell.tsx'

export type Total = 'solved' | 'score' | 'penalty'

export interface Columns {
  rules: ContestRules
  problems: readonly ContestProblemName[]
  totals: readonly Total[]
  isTight: boolean
  /** The contest, where the reader is on its jury and a cell leads to its runs. */
  juryOf: string | undefined
}

export interface RowMarks {
  medal?: Medal | undefined
  /** The name leads to this profile. */
  username?: string | undefined
  /** `own` is the reader's. In the reveal, `focus` is being revealed, and `settled` has its final place. */
  mark?: 'own' | 'focus' | 'settled' | undefined
  nextProblemId?: string | undefined
  shownProblemId?: string | undefined
}

export function Rank({ rank, medal }: { rank: number | null; medal?: Medal | undefined }): ReactNode {
  const { t } = useTranslation('contests')
  const name = medal && t(`ceremony.awards.${medal}`)
  return (
    <span className={classes.rankMark} data-medal={medal} title={name}>
      {rank ?? '–'}
      {name && <VisuallyHidden> {name}</VisuallyHidden>}
    </span>
  )
}

export const Row = memo(function Row(props: RowMarks & { row: ScoreRow; columns: Columns }): ReactNode {
  const { row, columns, medal, username, mark, nextProblemId, shownProblemId } = props
  const { t } = useTranslation('contests')
  const tags = [mark === 'own' && t('ceremony.board.you'), !row.is_official && t('ceremony.board.unofficial')]
  const organisation = row.organisation === row.name ? null : row.organisation
  return (
    <tr className={classes.row} data-mark={mark} aria-current={mark === 'own' || mark === 'focus' || undefined}>
      <td className={classes.rank}>
        <Rank rank={row.rank} medal={medal} />
      </td>
      <th scope="row" className={classes.name} title={[row.name, organisation].filter(Boolean).join('\n')}>
        <EntrantName name={row.name} username={username} />
        <small>
          {tags.map((tag) => tag && <em key={tag}>{tag}</em>)}
          {organisation}
        </small>
      </th>
      {columns.totals.map((total) => (
        <td key={total} className={classes.total} data-total={total}>
          {row[total]}
        </td>
      ))}
      {columns.problems.map((problem) => (
        <Cell
          key={problem.id}
          rules={columns.rules}
          problem={problem}
          cell={row.cells.find(({ problem_id }) => problem_id === problem.id)}
          isTight={columns.isTight}
          juryOf={columns.juryOf}
          entrantId={row.id}
          cue={problem.id === nextProblemId ? 'next' : problem.id === shownProblemId ? 'shown' : undefined}
        />
      ))}
    </tr>
  )
})
