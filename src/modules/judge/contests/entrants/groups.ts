import type { Page } from '../../../../contracts/common.ts'
import { invalidFields, Refusal } from '../../../../contracts/errors.ts'
import type { ManagedGroup } from '../../../../contracts/judge/contests/entrants.ts'
import type { Tx } from '../../../../platform/db/database.ts'
import type { User } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import type { JudgeTables } from '../../tables.ts'
import { requireStaff, requireUnfinalized } from '../access.ts'
import { contestChanged, entrantsChanged } from '../changes.ts'
import { logChanges } from '../clics/change-log.ts'
import { deleteGroup, selectCountedGroups, setGroupName } from './affiliation-store.ts'
import { inSlices, insertGroups, requireRoomForGroups } from './bulk-store.ts'

interface Target {
  id: string
  group_id: string
}

/** A contest has few enough for one page. */
export async function listGroups(judge: JudgeContext, user: User, id: string): Promise<Page<ManagedGroup>> {
  await requireStaff(judge, user, id, 'runner')
  return { items: await selectCountedGroups(judge.db.primary, id), next_cursor: null }
}

async function changeGroups(
  judge: JudgeContext,
  user: User,
  id: string,
  change: (tx: Tx<JudgeTables>, groups: ManagedGroup[], contestTitle: string) => Promise<ManagedGroup>,
): Promise<ManagedGroup> {
  await requireStaff(judge, user, id, 'organiser')
  return judge.db.transaction(async (tx) => {
    const { title } = await requireUnfinalized(tx, id)
    const group = await change(tx, await selectCountedGroups(tx, id), title)
    await logChanges(tx, id, 'group', [group.id])
    await contestChanged(judge, tx, id, { rerank: false })
    return group
  })
}

function requireGroup(groups: ManagedGroup[], id: string): ManagedGroup {
  const group = groups.find((each) => each.id === id)
  if (!group) throw new Refusal('contest_group_not_found')
  return group
}

function requireFreeName(groups: ManagedGroup[], name: string): void {
  if (!groups.some((group) => group.name === name)) return
  throw invalidFields({ field: 'name', code: 'group_name_taken', message: 'Another group has this name' })
}

export function addGroup(judge: JudgeContext, user: User, id: string, name: string): Promise<ManagedGroup> {
  return changeGroups(judge, user, id, async (tx, groups) => {
    requireFreeName(groups, name)
    await requireRoomForGroups(tx, id, 1)
    const row = { id: judge.newId(), contest_id: id, external_id: null, name }
    await insertGroups(tx, [row])
    return { ...row, entrant_count: 0 }
  })
}

export function renameGroup(judge: JudgeContext, user: User, target: Target, name: string): Promise<ManagedGroup> {
  return changeGroups(judge, user, target.id, async (tx, groups) => {
    const group = requireGroup(groups, target.group_id)
    if (name !== group.name) requireFreeName(groups, name)
    await setGroupName(tx, group.id, name)
    return { ...group, name }
  })
}

/** Its entrants stay in the contest. */
export async function removeGroup(judge: JudgeContext, user: User, target: Target): Promise<void> {
  await changeGroups(judge, user, target.id, async (tx, groups, contestTitle) => {
    const group = requireGroup(groups, target.group_id)
    await inSlices(await deleteGroup(tx, group.id), (ids) => entrantsChanged(judge, tx, target.id, ids))
    await judge.audit.record(tx, user, 'judge.contest-group-remove', `${contestTitle}: ${group.name}`)
    return group
  })
}
