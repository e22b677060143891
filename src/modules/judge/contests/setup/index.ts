import type { Api } from '../../../../platform/http/api.ts'
import type { ModuleDeps } from '../../../site/index.ts'
import type { JudgeContext } from '../../context.ts'
import { setupRoutes } from './routes.ts'

export function mountSetup(judge: JudgeContext, _deps: ModuleDeps): (api: Api) => void {
  return (api) => setupRoutes(api, judge)
}
