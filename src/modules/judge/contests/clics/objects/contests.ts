import type { ClicsContest } from '../../../../../contracts/judge/contests/clics-api.ts'
import { hasRole, type User } from '../../../../accounts/index.ts'
import { findAccess } from '../../access.ts'
import { selectContests } from '../../setup/store.ts'
import type { Clics } from '../view.ts'
import { toContest } from './configuration.ts'

const MAX_LISTED = 200

/** The standard has no paging, so older contests are reached by their id. */
export async function listContests(clics: Clics, user: User | undefined): Promise<ClicsContest[]> {
  if (user?.confinement) {
    const own = await findAccess(clics, user, user.confinement.slice(user.confinement.indexOf(':') + 1))
    return own ? [toContest(own.contest)] : []
  }
  const contests = await selectContests(clics.db.primary, {
    viewer: user && { id: user.id, seesAll: hasRole(user, 'admin'), mayOwn: hasRole(user, 'setter') },
    ...{ onlyMine: false, phase: undefined, q: undefined, after: undefined },
    ...{ nowMs: clics.clock.now(), limit: MAX_LISTED },
  })
  return contests.map(toContest)
}
