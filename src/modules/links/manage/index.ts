import type { ModuleDeps } from '../../site/index.ts'
import type { LinksContext } from '../context.ts'
import type { Part } from '../part.ts'
import { linkRoutes } from './routes.ts'

export function mountManagement(links: LinksContext, _deps: ModuleDeps): Part {
  return { routes: (api) => linkRoutes(api, links) }
}
