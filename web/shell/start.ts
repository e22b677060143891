import { accountLocales } from '../accounts/index.ts'
import { addLocales, initLanguage } from '../kit/i18n.ts'
import { refreshSession, watchSession } from '../kit/session.ts'
import { loadSite, watchSite } from '../kit/site.ts'
import type { MountedModule } from '../kit/web-module.ts'
import { en } from './locales/en.ts'
import { ja } from './locales/ja.ts'
import { ALL_MODULES, type AppRouter, createAppRouter } from './router.ts'

export type Started = { router: AppRouter; modules: readonly MountedModule[] } | { error: unknown }

async function loadModules(): Promise<MountedModule[]> {
  const site = await loadSite()
  const modules = ALL_MODULES.filter(({ name }) => site.modules.includes(name))
  await addLocales({ accounts: accountLocales, ...Object.fromEntries(modules.map((m) => [m.name, m.locales])) })
  return modules
}

/** Learns what every page needs to know: the language, the site's modules and who is logged in. */
export async function start(): Promise<Started> {
  await initLanguage()
  // In the first bundle, so that a failure to reach the server can be told.
  await addLocales({ shell: { en: async () => en, ja: async () => ja } })
  watchSession()
  watchSite()
  return reachServer()
}

export async function reachServer(): Promise<Started> {
  try {
    const [modules] = await Promise.all([loadModules(), refreshSession()])
    return { modules, router: createAppRouter(modules) }
  } catch (error) {
    return { error }
  }
}
