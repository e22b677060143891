import type { EntryChange } from '../../../../contracts/judge/contests/entrants.ts'
import type { Tx } from '../../../../platform/db/database.ts'
import type { JudgeTables } from '../../tables.ts'
import { type ChangeDeps, entrantsChanged } from '../changes.ts'
import { logChanges } from '../clics/change-log.ts'
import { deleteClarificationsOf } from '../desk/clarification-store.ts'
import { deleteOrganisationIfUnused, selectOrganisationNames } from './affiliation-store.ts'
import { ensureOrganisations } from './named.ts'
import { searchTextOf } from './new-entrants.ts'
import { deleteEntrant, updateEntrant } from './store.ts'
import type { EntrantRow } from './tables.ts'

/* What both an entrant and an organiser may do to an entry. The caller holds the contest. */

type Naming = Pick<EntrantRow, 'name' | 'organisation_id' | 'search_text'>

export async function namingOf(
  deps: ChangeDeps,
  tx: Tx<JudgeTables>,
  contestId: string,
  name: string,
  organisation = '',
): Promise<Naming> {
  const organisation_id = (await ensureOrganisations(deps, tx, contestId, [organisation])).get(organisation) ?? null
  return { name, organisation_id, search_text: searchTextOf(name, organisation) }
}

/** So that names typed by entrants cannot pile up. */
export async function tidyOrganisation(
  tx: Tx<JudgeTables>,
  { contest_id, organisation_id }: EntrantRow,
): Promise<void> {
  if (organisation_id === null || !(await deleteOrganisationIfUnused(tx, organisation_id))) return
  await logChanges(tx, contest_id, 'organisation', [organisation_id])
}

/** Also tells its members' pages, and the runners', whose queue shows names and seats. */
export async function entryChanged(deps: ChangeDeps, tx: Tx<JudgeTables>, entrant: EntrantRow): Promise<void> {
  await entrantsChanged(deps, tx, entrant.contest_id, [entrant.id])
  await deps.contestTopics.entrant.publishOnCommit(tx, entrant.id, { kind: 'contest' })
  await deps.contestTopics.staff.publishOnCommit(tx, entrant.contest_id, { kind: 'balloons' })
}

export async function editEntrant(
  deps: ChangeDeps,
  tx: Tx<JudgeTables>,
  entrant: EntrantRow,
  { name = entrant.name, organisation }: EntryChange,
  columns: Partial<EntrantRow> = {},
): Promise<void> {
  const present = (await selectOrganisationNames(tx, [entrant.organisation_id])).get(entrant.organisation_id) ?? ''
  // Imported organisations may share a name, so an unchanged name is not looked up again.
  const naming =
    organisation === undefined || organisation === present
      ? { name, search_text: searchTextOf(name, present) }
      : await namingOf(deps, tx, entrant.contest_id, name, organisation)
  await updateEntrant(tx, entrant.id, { ...naming, ...columns })
  await entryChanged(deps, tx, entrant)
  await tidyOrganisation(tx, entrant)
}

/** It must have no runs. Its questions and private answers go with it. */
export async function discardEntrant(deps: ChangeDeps, tx: Tx<JudgeTables>, entrant: EntrantRow): Promise<void> {
  const messageIds = await deleteClarificationsOf(tx, entrant.id)
  if (messageIds.length > 0) {
    await logChanges(tx, entrant.contest_id, 'clarification', messageIds)
    await deps.contestTopics.jury.publishOnCommit(tx, entrant.contest_id, { kind: 'clarifications' })
  }
  await deleteEntrant(tx, entrant.id)
  await entrantsChanged(deps, tx, entrant.contest_id, [entrant.id])
  await tidyOrganisation(tx, entrant)
}
