import type { ModuleDeps } from '../../site/index.ts'
import type { LinksContext } from '../context.ts'
import type { Part } from '../part.ts'

export type Screening = Part

export function createScreening(_deps: ModuleDeps): Screening {
  return {}
}

export function mountSafety(_links: LinksContext, _deps: ModuleDeps): Part {
  return {}
}
