import type { FeedModule } from '../../modules/feed/index.ts'
import { createStandingBlocks, type LinksModule } from '../../modules/links/index.ts'
import type { ModuleDeps } from '../../modules/site/index.ts'

/** Links in posts, comments and bios pass the checks of short links' targets. Blocks hold while the links are off. */
export function connectPostLinks(deps: ModuleDeps, { feed, links }: { feed?: FeedModule; links?: LinksModule }): void {
  feed?.checkLinksWith(links?.writtenLinks ?? createStandingBlocks(deps))
}
