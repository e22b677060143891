import { deleteInSlices } from '../../../../platform/db/prune.ts'
import type { Api } from '../../../../platform/http/api.ts'
import type { ModuleDeps } from '../../../site/index.ts'
import type { JudgeContext } from '../../context.ts'
import { confinementTo } from '../access.ts'
import { dropAccounts } from './jobs.ts'

export function mountAccounts(judge: JudgeContext, deps: ModuleDeps): (api: Api) => void | Promise<void> {
  judge.jobs.handle(dropAccounts, {
    async run({ contestId }, { signal }) {
      await deleteInSlices(judge.db, signal, (tx, limit) =>
        deps.confinements.dissolve(tx, confinementTo(contestId), limit),
      )
    },
  })
  return () => {}
}
