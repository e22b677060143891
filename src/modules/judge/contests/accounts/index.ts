import { HOUR_MS } from '../../../../platform/clock.ts'
import { deleteInSlices } from '../../../../platform/db/prune.ts'
import type { Api } from '../../../../platform/http/api.ts'
import { createSeal } from '../../../../platform/seal.ts'
import type { ModuleDeps } from '../../../site/index.ts'
import type { JudgeContext } from '../../context.ts'
import { confinementTo } from '../access.ts'
import type { AccountsContext } from './context.ts'
import { undoImport } from './import-roster.ts'
import { dropAccounts, undoRosterImport } from './jobs.ts'
import { accountRoutes, rosterRoutes } from './routes.ts'

const BULK_RATE = { name: 'judge.rosters', allowed: 200, windowMs: HOUR_MS, message: 'Too many rosters and resets' }

export function mountAccounts(
  judge: JudgeContext,
  { platform, confinements }: ModuleDeps,
): (api: Api) => Promise<void> {
  const context: AccountsContext = {
    ...judge,
    confinements,
    seal: createSeal(platform.key('contest-slips')),
    bulkLimit: platform.rateLimit(BULK_RATE),
    publicUrl: platform.publicUrl,
  }
  judge.jobs.handle(undoRosterImport, { run: ({ contestId, importId }) => undoImport(context, contestId, importId) })
  judge.jobs.handle(dropAccounts, {
    run: ({ contestId }, { signal }) =>
      deleteInSlices(judge.db, signal, (tx, limit) => confinements.dissolve(tx, confinementTo(contestId), limit)),
  })
  return async (api) => {
    accountRoutes(api, context)
    await api.register((scope: Api) => rosterRoutes(scope, context))
  }
}
