import type { Api } from '../../../../platform/http/api.ts'
import type { ModuleDeps } from '../../../site/index.ts'
import type { JudgeContext } from '../../context.ts'
import { discardImport, discardJob } from './importing/discard.ts'
import { importRoutes } from './importing/routes.ts'

export function mountClics(judge: JudgeContext, _deps: ModuleDeps): (api: Api) => Promise<void> {
  judge.jobs.handle(discardJob, { run: ({ contestId }, { signal }) => discardImport(judge, contestId, signal) })
  return async (api) => {
    await api.register((scope: Api) => importRoutes(scope, judge))
  }
}
