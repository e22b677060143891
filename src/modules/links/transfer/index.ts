import type { LinkImport } from '../../../contracts/links/transfer.ts'
import { HOUR_MS } from '../../../platform/clock.ts'
import { defineJob } from '../../../platform/jobs/job.ts'
import type { ModuleDeps } from '../../site/index.ts'
import type { LinksContext } from '../context.ts'
import type { Part } from '../part.ts'
import { type FileImport, type FileResult, importFile, undoNow } from './command.ts'
import type { TransferContext } from './context.ts'
import { pruneImports } from './retention.ts'
import { exportRoute, importRoutes, uploadRoute } from './routes.ts'
import { handleImportJobs } from './run.ts'

export interface Transfer extends Part {
  importFile(request: FileImport): Promise<FileResult>
  undo(id: string, onProgress: FileImport['onProgress']): Promise<LinkImport>
}

const pruneJob = defineJob<null>('links.prune-imports', { priority: 'low' })

export function mountTransfer(links: LinksContext, { platform, directory }: ModuleDeps): Transfer {
  const transfer: TransferContext = {
    links,
    db: platform.db.tables(),
    jobs: platform.jobs,
    directory,
    secret: platform.key('links.import-keys'),
    keyLength: platform.settings.links.keyLength,
  }
  handleImportJobs(transfer)
  platform.jobs.schedule(pruneJob, HOUR_MS, ({ signal }) => pruneImports(transfer, signal))

  return {
    async routes(api) {
      await api.register(async (scope) => uploadRoute(scope.withTypeProvider(), transfer, platform.rateLimit))
      importRoutes(api, transfer, platform.rateLimit)
      exportRoute(api, transfer)
    },
    importFile: (request) => importFile(transfer, request),
    undo: (id, onProgress) => undoNow(transfer, id, onProgress),
  }
}
