import type { Tx } from '../../../../platform/db/database.ts'
import type { JudgeContext } from '../../context.ts'
import type { JudgeTables } from '../../tables.ts'
import { logChanges } from '../clics/change-log.ts'
import { inSlices, insertGroups, insertOrganisations, requireRoomForGroups, selectGroups } from './bulk-store.ts'

/* Each gives ids by name, and makes and logs those that are missing. The caller holds the contest. */

type Maker = Pick<JudgeContext, 'newId'>

function distinct(names: string[]): string[] {
  return [...new Set(names)].filter((name) => name !== '')
}

export async function ensureGroups(
  { newId }: Maker,
  tx: Tx<JudgeTables>,
  contest_id: string,
  names: string[],
): Promise<Map<string, string>> {
  const known = await selectGroups(tx, contest_id)
  const added = distinct(names)
    .filter((name) => !known.some((group) => group.name === name))
    .map((name) => ({ id: newId(), contest_id, external_id: null, name }))
  if (added.length > 0) {
    await requireRoomForGroups(tx, contest_id, added.length)
    await insertGroups(tx, added)
    await logChanges(
      tx,
      contest_id,
      'group',
      added.map(({ id }) => id),
    )
  }
  return new Map([...known, ...added].map(({ name, id }) => [name, id]))
}

export async function ensureOrganisations(
  { newId }: Maker,
  tx: Tx<JudgeTables>,
  contest_id: string,
  names: string[],
): Promise<Map<string, string>> {
  const ids = new Map<string, string>()
  await inSlices(distinct(names), async (slice) => {
    const ofContest = tx.selectFrom('contest_organisations').select(['id', 'name']).where('contest_id', '=', contest_id)
    for (const { name, id } of await ofContest.where('name', 'in', slice).orderBy('id', 'desc').execute())
      ids.set(name, id)
    const added = slice
      .filter((name) => !ids.has(name))
      .map((name) => ({ id: newId(), contest_id, external_id: null, name, formal_name: null, country: null }))
    if (added.length === 0) return
    await insertOrganisations(tx, added)
    await logChanges(
      tx,
      contest_id,
      'organisation',
      added.map(({ id }) => id),
    )
    for (const { name, id } of added) ids.set(name, id)
  })
  return ids
}
