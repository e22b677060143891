import { HOUR_MS } from '../../../platform/clock.ts'
import { defineJob } from '../../../platform/jobs/job.ts'
import type { ModuleDeps } from '../../site/index.ts'
import { eraseClicks } from '../clicks/erase.ts'
import type { LinksContext } from '../context.ts'
import type { Part } from '../part.ts'
import { dropExpiredLinks, eraseClicksJob } from './clean-up.ts'
import { bulkRoutes, linkRoutes, tagRoutes } from './routes.ts'
import { retag, retagJob } from './tags.ts'

const dropExpired = defineJob<null>('links.drop-expired', { priority: 'low' })

export function mountManagement(links: LinksContext, { platform: { jobs, settings } }: ModuleDeps): Part {
  jobs.schedule(dropExpired, HOUR_MS, ({ signal }) => dropExpiredLinks(links, settings.links.keepExpiredDays, signal))
  jobs.handle(eraseClicksJob, { run: (rows) => eraseClicks(links, rows) })
  jobs.handle(retagJob, { run: async (retagging) => void (await retag(links, retagging)) })
  return {
    routes(api) {
      for (const mount of [linkRoutes, bulkRoutes, tagRoutes]) mount(api, links)
    },
  }
}
