import type { ModuleDeps } from '../../site/index.ts'
import type { Part } from '../part.ts'

export type Domains = Part

export function createDomains(_deps: ModuleDeps): Domains {
  return {}
}
