import type { ActivitySharing, ActivitySharingChange } from '../../../contracts/activity.ts'
import type { User } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { findSharers, holdSharer, insertSharerIfNew, updateSharer } from './store.ts'
import type { SharerRow } from './tables.ts'

function toSharing(row: Pick<SharerRow, 'solves_since' | 'results_since'> | undefined): ActivitySharing {
  return { solves: typeof row?.solves_since === 'number', results: typeof row?.results_since === 'number' }
}

export async function readSharing({ db }: FeedContext, user: User): Promise<ActivitySharing> {
  return toSharing((await findSharers(db.primary, [user.id]))[0])
}

export function changeSharing(
  { db, clock }: FeedContext,
  user: User,
  { solves, results }: ActivitySharingChange,
): Promise<ActivitySharing> {
  const since = (wanted: boolean | undefined, was: number | null = null): number | null =>
    wanted === undefined ? was : wanted ? (was ?? clock.now()) : null
  return db.transaction(async (tx) => {
    await insertSharerIfNew(tx, user.id)
    const was = await holdSharer(tx, user.id)
    const change = { solves_since: since(solves, was?.solves_since), results_since: since(results, was?.results_since) }
    await updateSharer(tx, user.id, change)
    return toSharing(change)
  })
}
