import { useReducedMotion } from '@mantine/hooks'
import { type RefObject, useLayoutEffect, useRef } from 'react'

const SHORTEST_MS = 550
const LONGEST_MS = 1500
const MS_PER_ROW = 45

/** Slides each row of a table's body from where it stood. `ids` are its rows in order, which are all equally tall. */
export function useRowMoves(ids: readonly string[]): RefObject<HTMLTableSectionElement | null> {
  const body = useRef<HTMLTableSectionElement>(null)
  const before = useRef(new Map<string, number>())
  const isStill = useReducedMotion()
  useLayoutEffect(() => {
    const climbs = ids.map((id, index) => (before.current.get(id) ?? index) - index)
    before.current = new Map(ids.map((id, index) => [id, index]))
    const longest = Math.max(0, ...climbs.map(Math.abs))
    if (isStill || longest === 0) return
    const timing = { duration: Math.min(SHORTEST_MS + longest * MS_PER_ROW, LONGEST_MS), easing: 'ease-in-out' }
    const rows = body.current?.rows
    const height = rows?.[0]?.offsetHeight ?? 0
    for (const [index, climb] of climbs.entries()) {
      const row = rows?.[index]
      if (!row || climb === 0) continue
      // Added to a move that is under way, so that a row never jumps.
      row.animate({ transform: [`translateY(${climb * height}px)`, 'translateY(0)'] }, { ...timing, composite: 'add' })
      if (climb > 0) row.animate({ zIndex: [2, 2], backgroundColor: ['var(--marked)', 'var(--marked)'] }, timing)
    }
  })
  return body
}
