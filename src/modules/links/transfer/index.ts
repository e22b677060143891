import type { ModuleDeps } from '../../site/index.ts'
import type { LinksContext } from '../context.ts'
import type { Part } from '../part.ts'

export type Transfer = Part

export function mountTransfer(_links: LinksContext, _deps: ModuleDeps): Transfer {
  return {}
}
