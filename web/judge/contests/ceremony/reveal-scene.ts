import type { AwardName, Reveal, RevealRow } from '../../../../src/contracts/judge/contests/ceremony.ts'

type Plan = Pick<Reveal, 'rows' | 'steps'>

export interface Scene {
  rows: RevealRow[]
  /** The lowest row that is not settled, or -1 once all are. */
  focus: number
  /** What has been handed out so far, by entrant. */
  awarded: Map<string, AwardName[]>
}

/** A row with nothing left to reveal shows its final rank, even while it still ties with one above. */
function ranked(rows: readonly RevealRow[], finalRanks: ReadonlyMap<string, number | null>): RevealRow[] {
  let count = 0
  let last: RevealRow | undefined
  return rows.map((row) => {
    if (!row.is_official) return row
    count++
    const rank = finalRanks.get(row.id) ?? (last?.sort_key === row.sort_key ? last.rank : count)
    last = rank === row.rank ? row : { ...row, rank }
    return last
  })
}

/** The board after `count` steps. With `isHeld`, the row of the last one shows its result but has not climbed yet. */
export function sceneAt(plan: Plan, count: number, isHeld: boolean = false): Scene {
  const rows = [...plan.rows]
  const awarded = new Map<string, AwardName[]>()
  let focus = rows.length - 1
  for (const [index, step] of plan.steps.slice(0, count).entries()) {
    const row = rows[focus]
    if (step.kind === 'place') focus--
    else if (step.kind === 'awards') awarded.set(step.entrant_id, step.awards)
    else if (row) {
      const cells = [...row.cells.filter(({ problem_id }) => problem_id !== step.cell.problem_id), step.cell]
      if (isHeld && index === count - 1) {
        rows[focus] = { ...row, ...step.totals, cells, sort_key: row.sort_key }
      } else {
        rows.splice(focus, 1)
        rows.splice(step.position, 0, { ...row, ...step.totals, cells })
      }
    }
  }
  const announced = plan.steps.slice(0, isHeld ? count : count + 1).filter((step) => step.kind !== 'cell')
  const finalRanks = new Map(announced.map(({ entrant_id, rank }) => [entrant_id, rank]))
  return { rows: ranked(rows, finalRanks), focus, awarded }
}

/** After how many steps this many rows are left unsettled. */
export function stepWithRowsLeft({ rows, steps }: Plan, left: number): number {
  let unsettled = rows.length
  if (unsettled <= left) return 0
  const last = steps.findIndex(({ kind }) => kind === 'place' && --unsettled <= left)
  return last === -1 ? steps.length : last + 1
}
