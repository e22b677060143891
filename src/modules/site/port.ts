import type { Platform } from '../../platform/platform.ts'
import type { SitePort } from '../accounts/index.ts'
import { createAudit } from './audit/audit.ts'
import { findSettings } from './settings/store.ts'
import type { SiteTables } from './tables.ts'

/** The accounts are made before the site's parts, which need them. These two need nothing but the platform. */
export function createSitePort(platform: Platform): SitePort {
  return {
    audit: createAudit(platform),
    siteName: async () => (await findSettings(platform.db.tables<SiteTables>().primary)).name,
  }
}
