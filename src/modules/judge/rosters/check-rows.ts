import type { RosterFault } from '../../../contracts/judge/contests/accounts.ts'
import { foldForSearch } from '../../../platform/db/search.ts'
import { CLICS_ID } from './clics-accounts.ts'
import { faultAt, type Roster, type RosterRow } from './roster.ts'

/** Spaces, case and width do not make another name. */
export function nameKey(...names: string[]): string {
  return names.map((name) => foldForSearch(name).replace(/\s/g, '')).join('\n')
}

/** Rows that share it are one entrant. */
export function teamKeyOf({ number, team, clics }: RosterRow): string {
  if (clics?.teamId) return `id ${clics.teamId}`
  return team ? `name ${nameKey(team)}` : `row ${number}`
}

/** What a roster gets wrong by itself: rows that name nobody, duplicates, and teammates who disagree. */
export function checkRows({ rows, hasUsernames }: Roster): RosterFault[] {
  const faults: RosterFault[] = []
  const firsts = new Map<string, RosterRow>()
  /** The earlier row that had this key. */
  function earlier(row: RosterRow, ...key: string[]): RosterRow | undefined {
    const first = firsts.get(key.join('\n'))
    if (!first) firsts.set(key.join('\n'), row)
    return first
  }

  for (const row of rows) {
    const { number, username, name, team, organisation, room, seat, clics } = row
    const teamKey = teamKeyOf(row)
    const once = (code: RosterFault['code'], value: string, key: string): boolean => {
      const first = earlier(row, code, key)
      if (first) faults.push(faultAt(number, code, value, first.number))
      return !first
    }
    if (hasUsernames ? !username : !name && !team) {
      faults.push(faultAt(number, hasUsernames ? 'no_username' : 'no_name'))
      continue
    }
    const isFirst = hasUsernames
      ? once('same_username', username, username.toLowerCase())
      : once('same_name', name || team, nameKey(name, team, organisation))
    if (!isFirst) continue
    if (clics) once('same_id', clics.id, clics.id)
    const badId = [clics?.id, clics?.teamId].find((id) => id && id !== username && !CLICS_ID.test(id))
    if (badId) faults.push(faultAt(number, 'bad_id', badId))
    const neighbour = seat ? earlier(row, 'seat', nameKey(room, seat)) : undefined
    if (neighbour && teamKeyOf(neighbour) !== teamKey) {
      faults.push(faultAt(number, 'same_seat', `${room} ${seat}`.trim(), neighbour.number))
    }
    for (const field of ['organisation', 'room', 'seat'] as const) {
      const mate = row[field] ? earlier(row, field, 'of', teamKey) : undefined
      if (mate && mate[field] !== row[field]) faults.push(faultAt(number, 'team_differs', row[field], mate.number))
    }
  }
  return faults
}
