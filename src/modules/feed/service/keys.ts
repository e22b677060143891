import type { Page, PageQuery } from '../../../contracts/common.ts'
import type { CreatedServiceKey, ServiceKey } from '../../../contracts/feed/service.ts'
import type { User } from '../../accounts/index.ts'
import type { ModuleDeps } from '../../site/index.ts'

/** The admin is undefined for a command. */
export interface ServiceKeys {
  create(admin: User | undefined, name: string): Promise<CreatedServiceKey>
  list(query: PageQuery): Promise<Page<ServiceKey>>
  revoke(admin: User | undefined, id: string): Promise<ServiceKey>
}

const subjectOf = ({ name, prefix }: ServiceKey): string => `${name} (${prefix}…)`

export function createServiceKeys({ platform: { db }, apps, audit }: ModuleDeps): ServiceKeys {
  return {
    create: (admin, name) =>
      db.transaction(async (tx) => {
        const key = await apps.addKey(tx, name)
        await audit.record(tx, admin, 'feed.create_service_key', subjectOf(key))
        return key
      }),
    list: (query) => apps.listKeys(query),
    revoke: (admin, id) =>
      db.transaction(async (tx) => {
        const key = await apps.revokeKey(tx, id)
        await audit.record(tx, admin, 'feed.revoke_service_key', subjectOf(key))
        return key
      }),
  }
}
