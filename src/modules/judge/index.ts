import type { ModuleSchema } from '../../platform/platform.ts'
import type { Module, ModuleDeps } from '../site/index.ts'

export const judgeSchema: ModuleSchema = { name: 'judge', migrations: [] }

export type JudgeModule = Module

export function createJudge(_deps: ModuleDeps): JudgeModule {
  return { routes() {}, hasContent: async () => false, addDemo: async () => ({}) }
}
