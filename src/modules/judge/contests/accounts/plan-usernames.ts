import { Username } from '../../../../contracts/accounts.ts'
import type { RosterFault } from '../../../../contracts/judge/contests/accounts.ts'
import type { StaffRole } from '../../../../contracts/judge/contests/contests.ts'
import { nameKey } from '../../rosters/check-rows.ts'
import { freeUsernames, LOOK_UP_AT_ONCE } from '../../rosters/new-accounts.ts'
import { faultAt, type Roster, type RosterRow } from '../../rosters/roster.ts'
import { mapSlices } from '../../rosters/slices.ts'
import type { ContestRow } from '../setup/tables.ts'
import { readAccounts } from './accounts.ts'
import type { AccountsContext } from './context.ts'

export interface PlannedAccount {
  row: RosterRow
  username: string
  role: StaffRole | null
  outcome: 'new' | 'existing' | 'skipped'
}

/** The types of CLICS, and the names that DOMjudge adds. */
const ROLES = new Map<string, StaffRole | null>([
  ['team', null],
  ['admin', 'organiser'],
  ['judge', 'judge'],
  ['jury', 'judge'],
  ['staff', 'runner'],
  ['balloon', 'runner'],
])

async function usernameFaults({ confinements }: AccountsContext, slice: PlannedAccount[]): Promise<RosterFault[]> {
  const names = slice.map(({ username }) => username.slice(0, 100))
  const [holders, retired] = await Promise.all([confinements.findHolders(names), confinements.findRetired(names)])
  return slice.flatMap(({ row, username }) => {
    if (!Username.safeParse(username).success) return faultAt(row.number, 'bad_username', username)
    return holders.has(username) || retired.has(username) ? faultAt(row.number, 'username_held', username) : []
  })
}

/**
 * Gives each row its username, and tells those that the contest already has: by username, or in a roster without
 * usernames by name and team. So the same file can be sent again with latecomers added.
 */
export async function planUsernames(
  context: AccountsContext,
  contest: ContestRow,
  { rows, hasUsernames }: Roster,
  prefix: string,
): Promise<{ accounts: PlannedAccount[]; knownCount: number; faults: RosterFault[] }> {
  const known = new Map<string, string>()
  const knownIds = new Set<string | null>()
  const present = await readAccounts(context, contest.id, undefined, ({ user, ...account }) => {
    knownIds.add(account.external_id)
    const byName = [account.organisation ?? '', ''].map((of) =>
      nameKey(user.displayName, account.entrant_name ?? '', of),
    )
    for (const key of hasUsernames ? [account.username_key] : byName) known.set(key, user.username)
    return user.id
  })

  function planned(row: RosterRow): PlannedAccount {
    const { name, team, organisation, clics } = row
    const username = row.username && prefix + row.username
    const role = ROLES.get(clics?.type ?? 'team')
    if (role === undefined) return { row, username, role: null, outcome: 'skipped' }
    const key = hasUsernames ? username.toLowerCase() : nameKey(name || team, team || name, team ? '' : organisation)
    return { row, username: known.get(key) ?? username, role, outcome: known.has(key) ? 'existing' : 'new' }
  }

  const accounts = await mapSlices(rows, LOOK_UP_AT_ONCE, async (slice) => slice.map(planned))
  const added = accounts.filter(({ outcome }) => outcome === 'new')
  const given = added.filter(({ username }) => username !== '')
  const faults = await mapSlices(given, LOOK_UP_AT_ONCE, (slice) => usernameFaults(context, slice))
  for (const { row } of added) {
    if (row.clics && knownIds.has(row.clics.id)) faults.push(faultAt(row.number, 'id_held', row.clics.id))
  }
  if (!hasUsernames) {
    const free = await freeUsernames(context.confinements, prefix || 'team', added.length)
    for (const [at, account] of added.entries()) account.username = free[at] ?? ''
  }
  return { accounts, knownCount: present.length, faults }
}
