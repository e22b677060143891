import { createHash } from 'node:crypto'
import { HOUR_MS } from '../../dist/platform/clock.js'
import { firstIdAt } from '../../dist/platform/ids.js'

export const NOW = Date.now()
export const START = NOW - 2 * HOUR_MS
const STEP_MS = 50

/** When the row with this number was made. */
export const at = (number) => START + number * STEP_MS

const marks = new Map()

/** The id of a numbered thing, such as `id('contest', 0)`. Ids of one kind sort as their numbers do. */
export function id(kind, number) {
  if (!marks.has(kind)) marks.set(kind, createHash('sha256').update(kind).digest('hex').slice(0, 5))
  return firstIdAt(at(number)).slice(0, 9) + marks.get(kind) + number.toString(36).padStart(6, '0')
}

export const user = (number) => id('user', number)
export const nameOf = (number) => `user${number}`

/** A setter, who is also an entrant and a student. */
export const MEMBER = user(0)
/** Runs every contest and course. */
export const ADMIN = id('admin', 0)

export const inTurn = (values, number) => values[number % values.length]

/**
 * Most tables get `count` rows. Every tenth row belongs to owner 0, whose lists are the ones asked for, and the rest
 * to many others. So a list is long, and yet so small a part of its table that an index is the right way to it.
 */
export function shapeOf(count) {
  return { count, ownerOf: (number) => (number % 10 === 0 ? 0 : 1 + (number % (count / 10))) }
}
