import type { ModuleDeps } from '../../site/index.ts'
import type { LinksContext } from '../context.ts'
import type { Part } from '../part.ts'

export function mountStats(_links: LinksContext, _deps: ModuleDeps): Part {
  return {}
}
