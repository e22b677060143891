import type { Page, PageQuery } from '../../../../contracts/common.ts'
import { Refusal } from '../../../../contracts/errors.ts'
import type { Organisation, OrganisationChange } from '../../../../contracts/judge/contests/entrants.ts'
import type { Tx } from '../../../../platform/db/database.ts'
import { idCursor, toPage } from '../../../../platform/paging.ts'
import type { User } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import type { JudgeTables } from '../../tables.ts'
import { requireStaff, requireUnfinalized } from '../access.ts'
import { contestChanged, entrantsChanged } from '../changes.ts'
import { logChanges } from '../clics/change-log.ts'
import {
  deleteOrganisation,
  selectCountedOrganisations,
  selectEntrantsOfOrganisation,
  setSearchTexts,
  updateOrganisation,
} from './affiliation-store.ts'
import { inSlices } from './bulk-store.ts'
import { searchTextOf } from './new-entrants.ts'
import type { EntrantRow } from './tables.ts'

interface Target {
  id: string
  organisation_id: string
}

export async function listOrganisations(
  judge: JudgeContext,
  user: User,
  id: string,
  { cursor, limit }: PageQuery,
): Promise<Page<Organisation>> {
  await requireStaff(judge, user, id, 'judge')
  const rows = await selectCountedOrganisations(judge.db.primary, id, { after: idCursor(cursor), limit: limit + 1 })
  return toPage(
    rows,
    limit,
    (row) => row.id,
    (row) => row,
  )
}

/** Makes these entrants findable by their organisation's new name. */
export function reindex(
  tx: Tx<JudgeTables>,
  entrants: Pick<EntrantRow, 'id' | 'name'>[],
  organisation: string,
): Promise<void> {
  const rows = entrants.map(({ id, name }) => ({ id, search_text: searchTextOf(name, organisation) }))
  return inSlices(rows, (slice) => setSearchTexts(tx, slice))
}

async function holdOrganisation(tx: Tx<JudgeTables>, { id, organisation_id }: Target): Promise<Organisation> {
  await requireUnfinalized(tx, id)
  const [organisation] = await selectCountedOrganisations(tx, id, { id: organisation_id, limit: 1 })
  if (!organisation) throw new Refusal('organisation_not_found')
  return organisation
}

export async function changeOrganisation(
  judge: JudgeContext,
  user: User,
  target: Target,
  change: OrganisationChange,
): Promise<Organisation> {
  await requireStaff(judge, user, target.id, 'organiser')
  return judge.db.transaction(async (tx) => {
    const before = await holdOrganisation(tx, target)
    const { name = before.name, formal_name = before.formal_name, country = before.country } = change
    const columns = { name, formal_name: formal_name || null, country: country || null }
    await updateOrganisation(tx, before.id, columns)
    if (name !== before.name) await reindex(tx, await selectEntrantsOfOrganisation(tx, before.id), name)
    await logChanges(tx, target.id, 'organisation', [before.id])
    await contestChanged(judge, tx, target.id, { rerank: false })
    return { ...before, ...columns }
  })
}

/** Its entrants stay, without one. */
export async function removeOrganisation(judge: JudgeContext, user: User, target: Target): Promise<void> {
  await requireStaff(judge, user, target.id, 'organiser')
  await judge.db.transaction(async (tx) => {
    const { id } = await holdOrganisation(tx, target)
    const entrants = await selectEntrantsOfOrganisation(tx, id)
    await reindex(tx, entrants, '')
    await deleteOrganisation(tx, id)
    await inSlices(
      entrants.map((entrant) => entrant.id),
      (ids) => entrantsChanged(judge, tx, target.id, ids),
    )
    await logChanges(tx, target.id, 'organisation', [id])
  })
}
