import { DemoResult, Site } from '../../contracts/site.ts'
import type { Settings } from '../../platform/config/settings.ts'
import type { Database } from '../../platform/db/database.ts'
import type { Api } from '../../platform/http/api.ts'
import { VERSION } from '../../platform/package.ts'
import { type Accounts, requireUser } from '../accounts/index.ts'
import { announcementRoutes } from './announcements/routes.ts'
import { auditRoutes } from './audit/routes.ts'
import { addDemo, recordDemo } from './demo.ts'
import type { JobsAdmin } from './jobs/overview.ts'
import { jobRoutes } from './jobs/routes.ts'
import type { LiveHub } from './live.ts'
import { liveRoute } from './live-stream.ts'
import { messageRoutes } from './messages/routes.ts'
import type { Module } from './module.ts'
import { notificationRoutes } from './notifications/routes.ts'
import type { SiteParts } from './parts.ts'
import { passwordResetRoute } from './password-reset.ts'
import { profileRoute } from './profile.ts'
import { reportRoutes } from './reports/routes.ts'
import { siteSettingsRoutes } from './settings/routes.ts'
import type { TakePlace } from './stream-places.ts'

export interface SiteDeps extends SiteParts {
  settings: Settings
  db: Database
  accounts: Accounts
  live: LiveHub
  takePlace: TakePlace
  modules: Module[]
  jobsAdmin: JobsAdmin
}

async function describeSite({ settings, accounts, modules, profile }: SiteDeps): Promise<Site> {
  return {
    ...(await profile.read()),
    version: VERSION,
    modules: settings.modules,
    registration: settings.registration,
    has_mail: settings.mail !== undefined,
    oidc: settings.oidc ? { name: settings.oidc.name, registration: settings.oidc.registration } : null,
    needs_setup: !(await accounts.firstAdmin()),
    is_empty: !(await Promise.all(modules.map((module) => module.hasContent()))).includes(true),
  }
}

export function siteRoutes(api: Api, site: SiteDeps): void {
  api.get(
    '/site',
    { config: { access: 'anonymous' }, schema: { summary: 'What this installation offers', response: { 200: Site } } },
    () => describeSite(site),
  )

  api.post(
    '/admin/demo',
    { config: { access: 'admin' }, schema: { summary: 'Add sample content', response: { 200: DemoResult } } },
    async (request) => {
      const admin = requireUser(request)
      const result = await addDemo(site.accounts, site.modules, admin)
      await site.db.transaction((tx) => recordDemo(site.audit, tx, admin, result))
      return result
    },
  )

  notificationRoutes(api, site.notifications)
  profileRoute(api, site.accounts.directory)
  reportRoutes(api, site.reports)
  auditRoutes(api, site.audit)
  messageRoutes(api, site.messages)
  announcementRoutes(api, site.announcements)
  passwordResetRoute(api, site.accounts, site.audit)
  siteSettingsRoutes(api, site.profile)
  jobRoutes(api, site.jobsAdmin, site.audit)
  liveRoute(api, site.live, site.accounts.recheck, site.takePlace)
}
