import { Refusal } from '../../../../contracts/errors.ts'
import {
  MAX_CONTEST_ACCOUNTS,
  type RosterCounts,
  type RosterFault,
  type RosterOptions,
  type RosterPreview,
} from '../../../../contracts/judge/contests/accounts.ts'
import { MAX_GROUPS_PER_ENTRANT } from '../../../../contracts/judge/contests/contests.ts'
import type { Sql } from '../../../../platform/db/database.ts'
import { teamKeyOf } from '../../rosters/check-rows.ts'
import { passwordFaults } from '../../rosters/new-accounts.ts'
import { faultAt, type Roster } from '../../rosters/roster.ts'
import { mapSlices } from '../../rosters/slices.ts'
import type { JudgeTables } from '../../tables.ts'
import { requireRoomForEntrants, requireRoomForGroups, selectGroups } from '../entrants/bulk-store.ts'
import type { ContestRow } from '../setup/tables.ts'
import type { AccountsContext } from './context.ts'
import { hasImport, type KnownTeam, selectTeams } from './import-store.ts'
import { type PlannedAccount, planUsernames } from './plan-usernames.ts'
import { countAccounts } from './store.ts'

export const SHOWN_ROWS = 100
const TEAMS_AT_ONCE = 250

export interface PlannedTeam {
  /** Set when it is there already. It then only gains members. */
  known: KnownTeam | undefined
  name: string
  externalId: string | null
  organisation: string
  room: string
  seat: string
  groups: string[]
  isUnofficial: boolean
  members: PlannedAccount[]
}

export interface Plan {
  accounts: PlannedAccount[]
  added: PlannedAccount[]
  /** Of each added account that is not on the staff. */
  teamOf: Map<PlannedAccount, PlannedTeam>
  /** Those that it makes. */
  newTeams: PlannedTeam[]
  /** The groups of those. */
  groupNames: string[]
  /** How many accounts the contest had. */
  knownCount: number
  usesGivenPasswords: boolean
  /** By row. */
  faults: RosterFault[]
}

async function gatherTeams(added: PlannedAccount[]): Promise<Map<PlannedAccount, PlannedTeam>> {
  const teams = new Map<string, PlannedTeam>()

  function join(account: PlannedAccount): [PlannedAccount, PlannedTeam] {
    const { row, username } = account
    const team: PlannedTeam = teams.get(teamKeyOf(row)) ?? {
      ...{ known: undefined, name: row.team || row.name || username, externalId: row.clics?.teamId || null },
      ...{ organisation: '', room: '', seat: '', groups: [], isUnofficial: false, members: [] },
    }
    teams.set(teamKeyOf(row), team)
    for (const field of ['organisation', 'room', 'seat'] as const) team[field] ||= row[field]
    team.groups = [...new Set([...team.groups, ...row.groups])].slice(0, MAX_GROUPS_PER_ENTRANT + 1)
    team.isUnofficial ||= row.isUnofficial
    team.members.push(account)
    return [account, team]
  }

  const competing = added.filter(({ role }) => role === null)
  return new Map(await mapSlices(competing, TEAMS_AT_ONCE, async (slice) => slice.map(join)))
}

/** A CLICS id names its team outright. A name never joins people who registered by themselves: anyone can take one. */
async function matchTeams({ db }: AccountsContext, contest: ContestRow, teams: PlannedTeam[]): Promise<RosterFault[]> {
  const column = teams.some((team) => team.externalId !== null) ? 'external_id' : 'name'
  const keyOf = (team: PlannedTeam): string => (column === 'name' ? team.members[0]?.row.team : team.externalId) ?? ''
  const keys = teams.map(keyOf).filter((key) => key !== '' && key.length <= 100)
  const found = keys.length === 0 ? [] : await selectTeams(db.primary, contest.id, column, keys)
  return teams.flatMap((team) => {
    const faults: RosterFault[] = []
    const rowOf = (member: number): number => team.members[Math.max(member, 0)]?.row.number ?? 0
    const [known, rival] = found.filter((each) => each[column] === keyOf(team))
    if (column === 'name' && known && (rival || known.memberCount > known.accountCount)) {
      return faultAt(rowOf(0), 'team_held', team.name)
    }
    team.known = known
    const places = contest.max_team_size - (known?.memberCount ?? 0)
    if (team.members.length > places) {
      faults.push(faultAt(rowOf(places), 'team_too_large', known?.name ?? team.name, contest.max_team_size))
    }
    if (team.groups.length > MAX_GROUPS_PER_ENTRANT) {
      faults.push(faultAt(rowOf(0), 'too_many_groups', team.name, MAX_GROUPS_PER_ENTRANT))
    }
    return faults
  })
}

/** A plan that saw part of another import would take its accounts for lasting ones. */
export async function requireApplicable(db: Sql<JudgeTables>, contestId: string, plan: Plan): Promise<void> {
  if ((await hasImport(db, contestId)) || (await countAccounts(db, contestId)) !== plan.knownCount) {
    throw new Refusal('roster_import_conflict')
  }
  if (plan.faults.length > 0) return
  await requireRoomForEntrants(db, contestId, plan.newTeams.length)
  const known = new Set((await selectGroups(db, contestId)).map(({ name }) => name))
  await requireRoomForGroups(db, contestId, plan.groupNames.filter((name) => !known.has(name)).length)
}

/** What a roster would add to the contest as it is now. It writes nothing. */
export async function planRoster(
  context: AccountsContext,
  contest: ContestRow,
  roster: Roster,
  { prefix, passwords }: RosterOptions,
): Promise<Plan> {
  const { accounts, knownCount, faults: nameFaults } = await planUsernames(context, contest, roster, prefix)
  const added = accounts.filter(({ outcome }) => outcome === 'new')
  const teamOf = await gatherTeams(added)
  const teams = [...new Set(teamOf.values())]
  const usesGivenPasswords = passwords === 'given'
  const excess = added[Math.max(MAX_CONTEST_ACCOUNTS - knownCount, 0)]
  const faults = [
    ...roster.faults,
    ...nameFaults,
    ...(await mapSlices(teams, TEAMS_AT_ONCE, (slice) => matchTeams(context, contest, slice))),
    ...(usesGivenPasswords ? passwordFaults(added) : []),
    ...(excess ? [faultAt(excess.row.number, 'too_many_accounts', '', MAX_CONTEST_ACCOUNTS)] : []),
  ]
  const newTeams = teams.filter(({ known }) => !known)
  const groupNames = [...new Set(newTeams.flatMap(({ groups }) => groups))]
  const plan = { accounts, added, teamOf, newTeams, groupNames, knownCount, usesGivenPasswords, faults }
  await requireApplicable(context.db.primary, contest.id, plan)
  faults.sort((a, b) => a.row - b.row)
  return plan
}

export function countsOf({ accounts, added, newTeams }: Plan): RosterCounts {
  return {
    new_accounts: added.length,
    new_entrants: newTeams.length,
    existing_accounts: accounts.filter(({ outcome }) => outcome === 'existing').length,
    skipped_accounts: accounts.filter(({ outcome }) => outcome === 'skipped').length,
  }
}

export function previewOf(roster: Roster, plan: Plan): RosterPreview {
  return {
    ...countsOf(plan),
    sheet: roster.sheet,
    ignored_columns: roster.ignoredColumns,
    given_passwords: plan.added.filter(({ row }) => row.password !== '').length,
    fault_count: plan.faults.length,
    faults: plan.faults.slice(0, SHOWN_ROWS),
    rows: plan.accounts.slice(0, SHOWN_ROWS).map((account) => {
      const { row, username, role, outcome } = account
      const team = plan.teamOf.get(account)
      const { organisation, groups, room, seat } = team && !team.known ? team : row
      return {
        ...{ row: row.number, outcome: team?.known ? 'joins' : outcome, username, role, name: row.name },
        ...{ team: team?.known?.name ?? row.team, organisation, groups, room, seat },
      }
    }),
  }
}
