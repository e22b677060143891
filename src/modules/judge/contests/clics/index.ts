import type { Api } from '../../../../platform/http/api.ts'
import type { ModuleDeps } from '../../../site/index.ts'
import type { JudgeContext } from '../../context.ts'
import { loadCatalogue } from '../../languages/operator-languages.ts'
import { discardImport, discardJob } from './importing/discard.ts'
import { importRoutes } from './importing/routes.ts'
import { clicsRoutes } from './routes.ts'

export function mountClics(judge: JudgeContext, deps: ModuleDeps): (api: Api) => Promise<void> {
  judge.jobs.handle(discardJob, { run: ({ contestId }, { signal }) => discardImport(judge, contestId, signal) })
  return async (api) => {
    const clics = { db: judge.db, clock: judge.clock, languages: loadCatalogue(deps.platform.settings) }
    await api.register((scope: Api) => importRoutes(scope, judge))
    await api.register(async (scope: Api) => clicsRoutes(scope, clics, deps), { prefix: '/clics' })
  }
}
