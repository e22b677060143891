import type { ModuleDeps } from '../../site/index.ts'
import type { Part } from '../part.ts'
import { type CreationLimit, createCreationLimit } from './creation-limit.ts'

export interface Limits extends Part {
  within: CreationLimit
}

export function createLimits({ platform }: ModuleDeps): Limits {
  return { within: createCreationLimit(platform.rateLimit) }
}
