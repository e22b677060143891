import type { ModuleSchema } from '../../platform/platform.ts'
import type { Module, ModuleDeps } from '../site/index.ts'

export const linksSchema: ModuleSchema = { name: 'links', migrations: [] }

export type LinksModule = Module

export function createLinks(_deps: ModuleDeps): LinksModule {
  return { routes() {}, hasContent: async () => false, addDemo: async () => ({}) }
}
