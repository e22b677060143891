import type { ModuleName } from '../contracts/site.ts'
import { type Accounts, accountsSchema, createAccounts } from '../modules/accounts/index.ts'
import { createFeed, type FeedModule, feedSchema } from '../modules/feed/index.ts'
import { createJudge, type JudgeModule, judgeSchema } from '../modules/judge/index.ts'
import { createLinks, type LinksModule, linksSchema } from '../modules/links/index.ts'
import {
  createLiveHub,
  createPrivacy,
  createSiteParts,
  createSitePort,
  type LiveHub,
  type ModuleDeps,
  type Privacy,
  type SiteParts,
  siteSchema,
} from '../modules/site/index.ts'
import { type ModuleSchema, type OpenPlatform, openPlatform, type PlatformOptions } from '../platform/platform.ts'
import { sweepTempFolders } from '../platform/temp-folders.ts'
import { scheduleBackups } from './backup/schedule.ts'
import { connectActivity, withActivityJobs } from './connections/activity.ts'
import { connectSamples } from './connections/demo.ts'
import { connectPostLinks } from './connections/post-links.ts'
import { connectSharing } from './connections/sharing.ts'
import { connectSubjects } from './connections/subjects.ts'

export interface App {
  platform: OpenPlatform
  accounts: Accounts
  live: LiveHub
  site: SiteParts
  privacy: Privacy
  /** Only those that are on. */
  modules: { judge?: JudgeModule; feed?: FeedModule; links?: LinksModule }
  /** Starts the modules and the background work. Commands do not. */
  start(): Promise<void>
  close(): Promise<void>
}

export type AppOptions = Omit<PlatformOptions, 'schemas'>

const MODULE_SCHEMAS: Record<ModuleName, ModuleSchema> = {
  judge: judgeSchema,
  feed: withActivityJobs(feedSchema),
  links: linksSchema,
}

/** Every module's tables, always. Of a module that is off, only the subscriptions that wait for it. */
export function schemasFor(enabled: readonly string[]): ModuleSchema[] {
  const optional = Object.values(MODULE_SCHEMAS).map((schema) => ({
    ...schema,
    subscriptions: schema.subscriptions?.filter((each) => each.waitsForModule || enabled.includes(schema.name)),
  }))
  return [accountsSchema, siteSchema, ...optional]
}

/** Opens and migrates the data, and makes the modules that are on. */
export async function openApp(options: AppOptions): Promise<App> {
  const enabled = options.settings.modules
  const platform = await openPlatform({ ...options, schemas: schemasFor(enabled) })
  const accounts = createAccounts(platform, createSitePort(platform))
  const live = createLiveHub(platform.pubsub)
  const site = createSiteParts(platform, accounts.directory, live)
  const { directory, apps, confinements, checkPassword, checkApiKey, recheck } = accounts
  const privacy = createPrivacy(platform, accounts, site)
  scheduleBackups(platform, directory, site)
  const deps: ModuleDeps = {
    personalData: privacy,
    platform,
    directory,
    apps,
    confinements,
    issuedAccounts: accounts.issuedAccounts,
    timedConfinements: accounts.timedConfinements,
    checkPassword,
    checkApiKey,
    recheck,
    live,
    ...site,
  }
  const judge = enabled.includes('judge') ? createJudge(deps) : undefined
  const modules: App['modules'] = {
    ...(judge && { judge }),
    ...(enabled.includes('feed') && { feed: createFeed(deps, connectSubjects(judge)) }),
    ...(enabled.includes('links') && { links: createLinks(deps) }),
  }
  if (modules.judge && modules.feed) {
    connectActivity(platform, modules.judge, modules.feed)
    connectSamples(modules.judge, modules.feed)
  }
  connectSharing(modules)
  connectPostLinks(deps, modules)

  return {
    platform,
    accounts,
    live,
    site,
    privacy,
    modules,
    async start() {
      await Promise.all(Object.values(modules).map((module) => module.start?.()))
      await privacy.start()
      await platform.start()
      // In the background: a crash may have left gigabytes.
      void sweepTempFolders()
    },
    async close() {
      try {
        await platform.jobs.stop()
        await Promise.all(Object.values(modules).map((module) => module.stop?.()))
      } finally {
        await platform.close()
      }
    },
  }
}
