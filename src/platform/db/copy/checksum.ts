import { hash } from 'node:crypto'
import type { Cell } from './snapshot.ts'

export interface Tally {
  rows: number
  /** The sum of the rows' SHA-256. Order does not matter to it, so neither side has to sort. */
  sum: bigint
}

/** With its type and length, so that no two rows read alike. */
function spell(cell: Cell): string {
  if (cell === null) return 'n'
  if (typeof cell === 'number') return `d${cell};`
  return typeof cell === 'string' ? `s${cell.length}:${cell}` : `b${hash('sha256', cell)}`
}

export function addRow(tally: Tally, row: Cell[]): void {
  tally.rows++
  tally.sum += BigInt(`0x${hash('sha256', row.map(spell).join(''))}`)
}

export function checksumOf({ sum }: Tally): string {
  return BigInt.asUintN(256, sum).toString(16).padStart(64, '0')
}
