import type { ContestEvent } from '../../../contracts/judge/contests/contests.ts'
import { hasScope, type Principal } from '../../accounts/index.ts'
import type { Live, MayHear, Topic } from '../../site/index.ts'
import type { ContestTopics, JudgeContext } from '../context.ts'
import { type ContestAccess, findAccess, isStaff } from './access.ts'
import { findEntrant } from './store.ts'

export function defineContestTopics(live: Live, judge: Pick<JudgeContext, 'db' | 'clock'>): ContestTopics {
  async function holds(principal: Principal, id: string, rule: (access: ContestAccess) => boolean): Promise<boolean> {
    const access = hasScope(principal, 'judge:read') && (await findAccess(judge, principal.user, id))
    return access ? rule(access) : false
  }
  const define = (kind: string, mayHear: MayHear): Topic<ContestEvent> =>
    live.defineTopic(kind, mayHear, { allowConfined: true })
  return {
    everyone: define('contest', (principal, id) => holds(principal, id, () => true)),
    entrant: define('contest-entrant', async (principal, id) => {
      const entrant = await findEntrant(judge.db.primary, id)
      return entrant ? holds(principal, entrant.contest_id, (access) => access.entrant?.id === id) : false
    }),
    jury: define('contest-jury', (principal, id) => holds(principal, id, (to) => isStaff(to, 'judge'))),
    staff: define('contest-staff', (principal, id) => holds(principal, id, (to) => isStaff(to, 'runner'))),
  }
}
