import type { ModuleSchema } from '../../platform/platform.ts'
import type { Module, ModuleDeps } from '../site/index.ts'

export const feedSchema: ModuleSchema = { name: 'feed', migrations: [] }

export type FeedModule = Module

export function createFeed(_deps: ModuleDeps): FeedModule {
  return { routes() {}, hasContent: async () => false, addDemo: async () => ({}) }
}
