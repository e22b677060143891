import type { Clock } from '../../../platform/clock.ts'
import type { SafetySettings } from '../../../platform/config/links/safety-settings.ts'
import type { Database, Tx } from '../../../platform/db/database.ts'
import type { Jobs } from '../../../platform/jobs/job.ts'
import type { ModuleDeps, Notify } from '../../site/index.ts'
import type { LinksContext } from '../context.ts'
import type { SafetyTables } from './tables.ts'

export type SafetyTx = Tx<SafetyTables>

type Named = { link: string }

export interface Safety extends Pick<ModuleDeps, 'directory' | 'reports' | 'audit'> {
  links: LinksContext
  db: Database<SafetyTables>
  jobs: Jobs
  clock: Clock
  settings: SafetySettings
  notify: Record<'takenDown' | 'restored', Record<'one' | 'many', Notify<Named>>> & {
    fallbackRemoved: Notify<{ domain: string; host: string }>
    spike: Notify<Named & { clicks: number; usual: number }>
  }
}

const DECISION = { category: 'links', isEssential: true } as const

export function safetyOf(
  links: LinksContext,
  { platform, directory, reports, audit, notifications }: ModuleDeps,
): Safety {
  const { define } = notifications
  return {
    links,
    directory,
    reports,
    audit,
    db: platform.db.tables(),
    jobs: platform.jobs,
    clock: platform.clock,
    settings: platform.settings.links,
    notify: {
      takenDown: { one: define('links.taken_down', DECISION), many: define('links.many_taken_down', DECISION) },
      restored: { one: define('links.restored', DECISION), many: define('links.many_restored', DECISION) },
      fallbackRemoved: define('links.fallback_removed', DECISION),
      spike: define('links.spike', { category: 'links' }),
    },
  }
}
