import type { FeedModule } from '../../modules/feed/index.ts'
import type { LinksModule } from '../../modules/links/index.ts'

/** Links in posts, comments and bios pass the checks of short links' targets. */
export function connectPostLinks({ feed, links }: { feed?: FeedModule; links?: LinksModule }): void {
  if (links) feed?.checkLinksWith(links.writtenLinks)
}
