import type { ModuleDeps } from '../../site/index.ts'
import type { Part } from '../part.ts'
import { type CreationLimit, createCreationLimit } from './creation-limit.ts'
import type { PlansContext } from './plans.ts'
import { limitRoutes } from './routes.ts'

export interface Limits extends Part, Pick<CreationLimit, 'within' | 'isBarred'> {
  allowsAnonymous: boolean
}

export function createLimits({ platform, directory, audit }: ModuleDeps): Limits {
  const { allowsAnonymous, creationsPerHour } = platform.settings.links
  const { address: _, ...perHour } = creationsPerHour
  const plans: PlansContext = { db: platform.db.tables(), directory, audit, perHour }
  const limit = createCreationLimit(platform, plans)
  return {
    allowsAnonymous,
    within: limit.within,
    isBarred: limit.isBarred,
    routes: (api) => limitRoutes(api, limit, plans),
  }
}
