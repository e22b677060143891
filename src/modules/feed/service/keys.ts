import type { Page, PageQuery } from '../../../contracts/common.ts'
import type { CreatedServiceKey, ServiceKey } from '../../../contracts/feed/service.ts'
import { defineJob, type Subscription } from '../../../platform/jobs/job.ts'
import { serviceKeyDoubted, type User } from '../../accounts/index.ts'
import type { ModuleDeps } from '../../site/index.ts'

/** The admin is undefined for a command. */
export interface ServiceKeys {
  create(admin: User | undefined, name: string): Promise<CreatedServiceKey>
  list(query: PageQuery): Promise<Page<ServiceKey>>
  revoke(admin: User | undefined, id: string): Promise<ServiceKey>
}

const subjectOf = ({ name, prefix }: ServiceKey): string => `${name} (${prefix}…)`

const warnOfKey = defineJob<{ id: string; name: string }>('feed.warn-of-service-key')

/** It waits for the feed, since the key works again as soon as that is on. */
export const subscriptions: Subscription[] = [{ event: serviceKeyDoubted, job: warnOfKey, waitsForModule: true }]

export function createServiceKeys({ platform, apps, audit, directory, notifications }: ModuleDeps): ServiceKeys {
  const { db, jobs } = platform
  const warn = notifications.define<{ key: string }>('feed.service_key_doubted')
  jobs.handle(warnOfKey, {
    async run({ id, name }) {
      const adminIds = await directory.adminIds()
      await db.transaction((tx) =>
        warn(tx, adminIds, { values: { key: name }, path: '/admin/service-keys', occasion: id }),
      )
    },
  })
  return {
    create: (admin, name) =>
      db.transaction(async (tx) => {
        const key = await apps.addKey(tx, name, admin)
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
