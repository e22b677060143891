import { invalidFields, Refusal } from '../../../../contracts/errors.ts'
import type { RosterCounts } from '../../../../contracts/judge/contests/accounts.ts'
import { MINUTE_MS } from '../../../../platform/clock.ts'
import type { Tx } from '../../../../platform/db/database.ts'
import { foldForSearch } from '../../../../platform/db/search.ts'
import { generatePassword, hashPassword, type User } from '../../../accounts/index.ts'
import { eachSlice, mapSlices, SLICE_ACCOUNTS } from '../../rosters/slices.ts'
import type { JudgeTables } from '../../tables.ts'
import { confinementTo, requireUnfinalized } from '../access.ts'
import { contestChanged, entrantsChanged } from '../changes.ts'
import { logChanges } from '../clics/change-log.ts'
import { insertEntrants, insertGroupEntrants, insertMembers, selectGroups } from '../entrants/bulk-store.ts'
import { ensureGroups, ensureOrganisations } from '../entrants/named.ts'
import { newEntrantRow, searchTextOf } from '../entrants/new-entrants.ts'
import type { ContestRow } from '../setup/tables.ts'
import { holdContest } from '../store.ts'
import { dropAccountRows, dropUnusedEntrants } from './changes.ts'
import type { AccountsContext } from './context.ts'
import {
  abandonImport,
  countOfEntrants,
  deleteEmptyGroups,
  deleteImport,
  insertImport,
  isImportLive,
} from './import-store.ts'
import { undoRosterImport } from './jobs.ts'
import { countsOf, type Plan, type PlannedTeam, requireApplicable, SHOWN_ROWS } from './plan.ts'
import type { PlannedAccount } from './plan-usernames.ts'
import { insertAccounts, insertStaff } from './store.ts'

/** Writing takes seconds. An import that is still there after this has lost its process. */
const UNDO_AFTER_MS = 3 * MINUTE_MS

interface ReadyAccount extends PlannedAccount {
  id: string
  passwordHash: string
  sealedPassword: string
  entrantId: string | undefined
}

type ReadyTeam = PlannedTeam & { id: string }

/** One hash at a time, so that people who log in meanwhile wait for at most one. */
async function prepare(
  context: AccountsContext,
  plan: Plan,
): Promise<{ accounts: ReadyAccount[]; teams: ReadyTeam[] }> {
  const named = async (slice: PlannedTeam[]): Promise<[PlannedTeam, string][]> =>
    slice.map((team) => [team, context.newId()])
  const teamIds = new Map(await mapSlices(plan.newTeams, SLICE_ACCOUNTS, named))
  const accounts: ReadyAccount[] = []
  for (const account of plan.added) {
    context.stopping.throwIfAborted()
    const given = plan.usesGivenPasswords ? account.row.password : ''
    const { password, hash } = given ? { password: given, hash: await hashPassword(given) } : await generatePassword()
    const id = context.newId()
    const team = plan.teamOf.get(account)
    const entrantId = team && (team.known?.id ?? teamIds.get(team))
    accounts.push({ ...account, id, passwordHash: hash, sealedPassword: context.seal.close(id, password), entrantId })
  }
  return { accounts, teams: [...teamIds].map(([team, id]) => ({ ...team, id })) }
}

async function writeTeams(
  context: AccountsContext,
  tx: Tx<JudgeTables>,
  contest_id: string,
  teams: ReadyTeam[],
): Promise<void> {
  const groupIds = await ensureGroups(
    context,
    tx,
    contest_id,
    teams.flatMap(({ groups }) => groups),
  )
  const organisations = teams.map(({ organisation }) => organisation)
  const organisationIds = await ensureOrganisations(context, tx, contest_id, organisations)
  const rows = teams.map(({ id, name, externalId, organisation, room, seat, isUnofficial }) =>
    newEntrantRow(context, {
      ...{ id, contest_id, name, external_id: externalId, room, seat, is_official: isUnofficial ? 0 : 1 },
      ...{ organisation_id: organisationIds.get(organisation) ?? null, search_text: searchTextOf(name, organisation) },
    }),
  )
  await insertEntrants(tx, rows)
  await insertGroupEntrants(
    tx,
    teams.flatMap(({ id, groups }) => groups.map((name) => ({ entrant_id: id, group_id: groupIds.get(name) ?? '' }))),
  )
  const ids = teams.map(({ id }) => id)
  await entrantsChanged(context, tx, contest_id, ids)
}

async function writeAccounts(
  context: AccountsContext,
  tx: Tx<JudgeTables>,
  contest_id: string,
  accounts: ReadyAccount[],
): Promise<void> {
  const entrantIds = [...new Set(accounts.flatMap(({ entrantId }) => entrantId ?? []))]
  if ((await countOfEntrants(tx, entrantIds)) < entrantIds.length) throw new Refusal('roster_import_conflict')
  const named = accounts.map((account) => ({ ...account, displayName: account.row.name || account.row.team }))
  await context.confinements.create(
    tx,
    confinementTo(contest_id),
    named.map((account) => ({ ...account, isBindable: account.role === null })),
  )
  await insertAccounts(
    tx,
    named.map(({ id, row, username, displayName, sealedPassword }) => ({
      ...{ user_id: id, contest_id, external_id: row.clics?.id ?? null, username_key: username.toLowerCase() },
      ...{ search_text: foldForSearch(`${username}\n${displayName}`), sealed_password: sealedPassword },
    })),
  )
  await insertMembers(
    tx,
    accounts.flatMap(({ id, entrantId }) => (entrantId ? { contest_id, user_id: id, entrant_id: entrantId } : [])),
  )
  await insertStaff(
    tx,
    accounts.flatMap(({ id, role }) => (role ? { contest_id, user_id: id, role } : [])),
  )
}

/** Takes away what an unfinished import made. Safe to repeat, and nothing to do once the import has finished. */
export async function undoImport(context: AccountsContext, contestId: string, importId: string): Promise<void> {
  const holding = <Result>(work: (tx: Tx<JudgeTables>) => Promise<Result>): Promise<Result> =>
    context.db.transaction((tx) => holdContest(tx, contestId).then(() => work(tx)))
  const made = await holding((tx) => abandonImport(tx, importId))
  if (!made) return
  await eachSlice<string>(JSON.parse(made.user_ids), (ids) =>
    holding(async (tx) => void (await dropAccountRows(context, tx, contestId, ids))),
  )
  await eachSlice<string>(JSON.parse(made.entrant_ids), (ids) =>
    holding((tx) => dropUnusedEntrants(context, tx, contestId, ids)),
  )
  await holding(async (tx) => {
    const groupIds = await deleteEmptyGroups(tx, JSON.parse(made.group_ids))
    await logChanges(tx, contestId, 'group', groupIds)
    if (groupIds.length > 0) await contestChanged(context, tx, contestId, { rerank: false })
    await deleteImport(tx, importId)
  })
}

/**
 * All or nothing. One transaction would hold the event loop, so it writes in slices, and the job that undoes them
 * commits before the first.
 */
export async function importRoster(
  context: AccountsContext,
  organiser: User,
  { id: contestId, title, finalized_at }: ContestRow,
  plan: Plan,
): Promise<RosterCounts> {
  const { db, jobs, audit } = context
  const faults = plan.faults.slice(0, SHOWN_ROWS)
  if (faults.length > 0) {
    throw invalidFields(...faults.map(({ row, message }) => ({ field: `file.${row}`, code: 'roster_row', message })))
  }
  if (plan.added.length === 0) return countsOf(plan)
  if (finalized_at !== null) throw new Refusal('contest_finalized')
  const { accounts, teams } = await prepare(context, plan)
  const importId = context.newId()
  const idsOf = (made: { id: string }[]): string => JSON.stringify(made.map(({ id }) => id))

  await db.transaction(async (tx) => {
    await requireUnfinalized(tx, contestId)
    await requireApplicable(tx, contestId, plan)
    const before = new Set((await selectGroups(tx, contestId)).map(({ id }) => id))
    const groupIds = [...(await ensureGroups(context, tx, contestId, plan.groupNames)).values()]
    const added = groupIds.filter((id) => !before.has(id))
    if (added.length > 0) await contestChanged(context, tx, contestId, { rerank: false })
    await insertImport(tx, {
      ...{ contest_id: contestId, id: importId, is_abandoned: 0 },
      ...{ user_ids: idsOf(accounts), entrant_ids: idsOf(teams), group_ids: JSON.stringify(added) },
    })
    await jobs.enqueue(tx, undoRosterImport, { contestId, importId }, { delayMs: UNDO_AFTER_MS })
  })

  const step = (work: (tx: Tx<JudgeTables>) => Promise<void>): Promise<void> =>
    db.transaction(async (tx) => {
      await requireUnfinalized(tx, contestId)
      if (!(await isImportLive(tx, importId))) throw new Refusal('roster_import_conflict')
      await work(tx)
    })
  try {
    await eachSlice(teams, (slice) => step((tx) => writeTeams(context, tx, contestId, slice)))
    await eachSlice(accounts, (slice) => step((tx) => writeAccounts(context, tx, contestId, slice)))
    await step(async (tx) => {
      await deleteImport(tx, importId)
      await audit.record(tx, organiser, 'judge.contest-add-accounts', `${title} (${accounts.length})`)
      await context.contestTopics.jury.publishOnCommit(tx, contestId, { kind: 'entrants' })
    })
  } catch (error) {
    await undoImport(context, contestId, importId).catch((err) =>
      context.log.warn({ err, contest_id: contestId }, 'a failed roster import is left for its job to undo'),
    )
    throw error
  }
  return countsOf(plan)
}
