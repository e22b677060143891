import { Refusal } from '../../../../../contracts/errors.ts'
import type { ClicsAccount } from '../../../../../contracts/judge/contests/clics-api.ts'
import { type Clics, clicsId, type View } from '../view.ts'

const TYPE_OF_ROLE = { organiser: 'admin', judge: 'judge', runner: 'staff' } as const

export async function readOwnAccount({ db }: Clics, { access }: View): Promise<ClicsAccount> {
  const { viewer, role, entrant } = access
  if (!viewer) throw new Refusal('not_found', 'You are not logged in')
  const accounts = db.primary.selectFrom('contest_accounts').select('external_id')
  const imported = await accounts.where('user_id', '=', viewer.id).executeTakeFirst()
  return {
    ...{ id: imported?.external_id ?? viewer.id, username: viewer.username, name: viewer.displayName },
    type: role ? TYPE_OF_ROLE[role] : entrant ? 'team' : null,
    team_id: entrant && !role ? clicsId(entrant) : null,
  }
}
