import type { DemoResult } from '../../contracts/site.ts'
import type { AnyTx } from '../../platform/db/database.ts'
import type { Accounts, User } from '../accounts/index.ts'
import type { Audit } from './audit/audit.ts'
import type { DemoCast, Module } from './module.ts'

/** Adds each module's samples. Doing it again adds nothing. */
export async function addDemo(accounts: Accounts, modules: Module[], admin: User | undefined): Promise<DemoResult> {
  const author = (name: string, displayName: string): Promise<User> =>
    accounts.ensureExternalUser({ kind: 'demo', identifier: name, username: `sample-${name}`, displayName })
  const cast: DemoCast = {
    authors: [
      await author('crane', 'Crane (sample)'),
      await author('fox', 'Fox (sample)'),
      await author('tanuki', 'たぬき (sample)'),
    ],
    admin,
  }
  const added: DemoResult['added'] = {}
  for (const module of modules) Object.assign(added, await module.addDemo(cast))
  return { added }
}

export async function recordDemo(
  audit: Audit,
  tx: AnyTx,
  admin: User | undefined,
  { added }: DemoResult,
): Promise<void> {
  const counts = Object.entries(added).flatMap(([kind, count]) => (count > 0 ? `${kind}: ${count}` : []))
  if (counts.length > 0) await audit.record(tx, admin, 'site.add_samples', counts.join(', '))
}
