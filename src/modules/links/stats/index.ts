import type { LinksContext } from '../context.ts'
import type { Part } from '../part.ts'
import { statsRoutes } from './routes.ts'

export function mountStats(links: LinksContext): Part {
  return { routes: (api) => statsRoutes(api, links) }
}
