import type { Api } from '../../../../platform/http/api.ts'
import type { ModuleDeps } from '../../../site/index.ts'
import type { JudgeContext } from '../../context.ts'

export function mountWorking(_judge: JudgeContext, _deps: ModuleDeps): (api: Api) => void | Promise<void> {
  return () => {}
}
