import { toTime } from '../../../../contracts/common.ts'
import type { Entrant } from '../../../../contracts/judge/contests/entrants.ts'
import { loadPeople } from '../../../site/index.ts'
import type { JudgeContext } from '../../context.ts'
import { selectOrganisationNames } from './affiliation-store.ts'
import { selectGroupsOf, selectMembers } from './store.ts'
import type { EntrantRow } from './tables.ts'

export async function presenterFor(judge: JudgeContext, rows: EntrantRow[]): Promise<(row: EntrantRow) => Entrant> {
  const db = judge.db.primary
  const ids = rows.map(({ id }) => id)
  const [members, groups, organisations] = await Promise.all([
    selectMembers(db, ids),
    selectGroupsOf(db, ids),
    selectOrganisationNames(
      db,
      rows.map((row) => row.organisation_id),
    ),
  ])
  const personOf = await loadPeople(
    judge.directory,
    members.map((member) => member.user_id),
  )
  return ({ id, name, external_id, icpc_id, room, seat, ...row }) => ({
    ...{ id, name, external_id, icpc_id, room, seat },
    organisation: organisations.get(row.organisation_id) ?? null,
    groups: groups.filter((group) => group.entrant_id === id).map((group) => ({ id: group.id, name: group.name })),
    members: members.filter((member) => member.entrant_id === id).flatMap((member) => personOf(member.user_id) ?? []),
    is_official: row.is_official === 1,
    is_hidden: row.is_hidden === 1,
    disqualification:
      row.disqualified_at === null
        ? null
        : { reason: row.disqualification_reason ?? '', at: toTime(row.disqualified_at) },
    created_at: toTime(row.created_at),
  })
}

export async function describeEntrant(judge: JudgeContext, row: EntrantRow): Promise<Entrant> {
  return (await presenterFor(judge, [row]))(row)
}
