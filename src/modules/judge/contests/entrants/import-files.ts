import { setImmediate as yieldToOthers } from 'node:timers/promises'
import type { EntrantImport } from '../../../../contracts/judge/contests/entrants.ts'
import type { Sql, Tx } from '../../../../platform/db/database.ts'
import type { User } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import type { JudgeTables } from '../../tables.ts'
import { requireUnfinalized } from '../access.ts'
import { contestChanged, entrantsChanged } from '../changes.ts'
import { logChanges } from '../clics/change-log.ts'
import { selectEntrantsOfOrganisation, setGroupName, updateOrganisation } from './affiliation-store.ts'
import {
  inSlices,
  insertGroupEntrants,
  insertGroups,
  insertOrganisations,
  requireRoomForEntrants,
  requireRoomForGroups,
} from './bulk-store.ts'
import { selectByClicsId, upsertEntrants } from './import-store.ts'
import { newEntrantRow, searchTextOf } from './new-entrants.ts'
import { reindex } from './organisations.ts'
import { type ClicsFiles, faultAt } from './read-files.ts'
import { deleteGroupsOf, selectGroupsOf } from './store.ts'
import type { EntrantRow, GroupRow, OrganisationRow } from './tables.ts'

type Db = Sql<JudgeTables>

export const IMPORTED_AT_ONCE = 50

interface Sorted<Row> {
  added: Row[]
  changed: Row[]
  unchanged: Row[]
}

/** Some of an import's entries, or all. */
interface Part extends ClicsFiles {
  /** The groups, in the whole import, that hide their teams. */
  hiding: Set<string>
}

interface TeamPlan {
  row: EntrantRow
  groupIds: string[]
}

interface Plan {
  groups: Sorted<GroupRow>
  organisations: Sorted<OrganisationRow>
  teams: Sorted<TeamPlan>
}

const nothing = <Row>(): Sorted<Row> => ({ added: [], changed: [], unchanged: [] })

function fateOf<Row extends object>(before: Row | undefined, after: Row): keyof Sorted<Row> {
  if (!before) return 'added'
  return (Object.keys(after) as (keyof Row)[]).every((key) => before[key] === after[key]) ? 'unchanged' : 'changed'
}

/** Outside a transaction, `pause` lets other work run. */
async function planImport(
  judge: JudgeContext,
  db: Db,
  contest_id: string,
  files: Part,
  pause?: () => Promise<void>,
): Promise<Plan> {
  await pause?.()
  const plan: Plan = { groups: nothing(), organisations: nothing(), teams: nothing() }
  const idsOf = (items: { id: string }[]): string[] => items.map(({ id }) => id)
  const fresh = (external_id: string): Omit<GroupRow, 'name'> => ({ id: judge.newId(), contest_id, external_id })

  const groupIds = [...idsOf(files.groups), ...files.teams.flatMap((team) => team.group_ids)]
  const groups = await selectByClicsId(db, 'contest_groups', contest_id, groupIds)
  for (const { id, name } of files.groups) {
    const row = { ...(groups.get(id) ?? fresh(id)), name }
    plan.groups[fateOf(groups.get(id), row)].push(row)
    groups.set(id, row)
  }

  const organisationIds = [...idsOf(files.organisations), ...files.teams.flatMap((team) => team.organisation_id ?? [])]
  const organisations = await selectByClicsId(db, 'contest_organisations', contest_id, organisationIds)
  for (const { id, name, formal_name, country } of files.organisations) {
    const row = { ...(organisations.get(id) ?? fresh(id)), name, formal_name, country }
    plan.organisations[fateOf(organisations.get(id), row)].push(row)
    organisations.set(id, row)
  }

  await pause?.()
  const entrants = await selectByClicsId(db, 'contest_entrants', contest_id, idsOf(files.teams))
  const groupsBefore = new Map<string, string[]>()
  await inSlices(idsOf([...entrants.values()]), async (ids) => {
    await pause?.()
    for (const { entrant_id, id } of await selectGroupsOf(db, ids))
      groupsBefore.set(entrant_id, [...(groupsBefore.get(entrant_id) ?? []), id])
  })
  for (const [index, team] of files.teams.entries()) {
    if (index % IMPORTED_AT_ONCE === 0) await pause?.()
    const { id, name, place } = team
    function referredTo<Row>(known: Map<string, Row>, what: string, clicsId: string): Row {
      const row = known.get(clicsId)
      if (!row) throw faultAt(place, `there is no ${what} with the id ${clicsId}. Add the ${what}s file to this import`)
      return row
    }
    const organisation = team.organisation_id
      ? referredTo(organisations, 'organization', team.organisation_id)
      : undefined
    const groupIds = team.group_ids.map((groupId) => referredTo(groups, 'group', groupId).id).toSorted()
    const before = entrants.get(id)
    const base = before ?? newEntrantRow(judge, { contest_id, name, external_id: id })
    const isHidden =
      team.group_ids.some((groupId) => files.hiding.has(groupId)) || (team.is_hidden ?? base.is_hidden === 1)
    const row: EntrantRow = {
      ...base,
      name,
      search_text: searchTextOf(name, organisation?.name),
      organisation_id: organisation?.id ?? null,
      icpc_id: team.icpc_id ?? base.icpc_id,
      room: team.room ?? base.room,
      seat: team.seat ?? base.seat,
      is_hidden: isHidden ? 1 : 0,
    }
    const isRegrouped = before && groupIds.join() !== (groupsBefore.get(row.id) ?? []).join()
    plan.teams[isRegrouped ? 'changed' : fateOf(before, row)].push({ row, groupIds })
  }

  await requireRoomForGroups(db, contest_id, plan.groups.added.length)
  await requireRoomForEntrants(db, contest_id, plan.teams.added.length)
  return plan
}

async function applyPlan(
  judge: JudgeContext,
  tx: Tx<JudgeTables>,
  id: string,
  { groups, organisations, teams }: Plan,
): Promise<void> {
  const touchedIds = ({ added, changed }: Sorted<GroupRow>): string[] => [...added, ...changed].map((row) => row.id)
  await insertGroups(tx, groups.added)
  for (const group of groups.changed) await setGroupName(tx, group.id, group.name)
  await inSlices(touchedIds(groups), (ids) => logChanges(tx, id, 'group', ids))

  await insertOrganisations(tx, organisations.added)
  for (const { id, name, formal_name, country } of organisations.changed) {
    await updateOrganisation(tx, id, { name, formal_name, country })
    await reindex(tx, await selectEntrantsOfOrganisation(tx, id), name)
  }
  await inSlices(touchedIds(organisations), (ids) => logChanges(tx, id, 'organisation', ids))

  const touched = [...teams.added, ...teams.changed]
  await upsertEntrants(
    tx,
    touched.map(({ row }) => row),
  )
  await inSlices(
    teams.changed.map(({ row }) => row.id),
    (ids) => deleteGroupsOf(tx, ids),
  )
  await insertGroupEntrants(
    tx,
    touched.flatMap(({ row, groupIds }) => groupIds.map((group_id) => ({ entrant_id: row.id, group_id }))),
  )
  if (touched.length > 0)
    await entrantsChanged(
      judge,
      tx,
      id,
      touched.map(({ row }) => row.id),
    )
  if (touchedIds(groups).length + touchedIds(organisations).length > 0)
    await contestChanged(judge, tx, id, { rerank: false })
}

function tallyOf({ groups, organisations, teams }: Plan): EntrantImport {
  const count = ({ added, changed, unchanged }: Sorted<unknown>): EntrantImport['teams'] => ({
    added: added.length,
    changed: changed.length,
    unchanged: unchanged.length,
  })
  return { groups: count(groups), organisations: count(organisations), teams: count(teams) }
}

/** Each comes after those that it refers to. */
function* partsOf(whole: Part): Generator<Part> {
  for (const kind of ['groups', 'organisations', 'teams'] as const) {
    for (let at = 0; at < whole[kind].length; at += IMPORTED_AT_ONCE) {
      yield { ...whole, groups: [], organisations: [], teams: [], [kind]: whole[kind].slice(at, at + IMPORTED_AT_ONCE) }
    }
  }
}

/**
 * Adds what is new and updates what has a known id, and never deletes. All of it is checked before any is written, and
 * repeating an import that was cut short completes it. The caller has checked that the user organises.
 */
export async function importClicsFiles(
  judge: JudgeContext,
  user: User,
  id: string,
  files: ClicsFiles,
  { isDryRun }: { isDryRun: boolean },
): Promise<EntrantImport> {
  const hiding = new Set(files.groups.filter((group) => group.hidesItsTeams).map((group) => group.id))
  const whole = { ...files, hiding }
  const tally = tallyOf(await planImport(judge, judge.db.primary, id, whole, yieldToOthers))
  if (isDryRun) return tally
  await judge.db.transaction(async (tx) => {
    await judge.audit.record(tx, user, 'judge.contest-entrants-import', (await requireUnfinalized(tx, id)).title)
  })
  for (const part of partsOf(whole)) {
    await yieldToOthers()
    await judge.db.transaction(async (tx) => {
      await requireUnfinalized(tx, id)
      await applyPlan(judge, tx, id, await planImport(judge, tx, id, part))
    })
  }
  return tally
}
