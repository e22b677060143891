import type { Api } from '../../../../platform/http/api.ts'
import type { ModuleDeps } from '../../../site/index.ts'
import type { JudgeContext } from '../../context.ts'
import { followSecrecy, followSecrecyOf } from './secrecy.ts'

export function mountWorking(judge: JudgeContext, _deps: ModuleDeps): (api: Api) => void {
  judge.jobs.handle(followSecrecy, { run: ({ assignmentId }) => followSecrecyOf(judge, assignmentId) })
  return () => {}
}
