import { MINUTE_MS } from '../../../../platform/clock.ts'
import type { Api } from '../../../../platform/http/api.ts'
import type { ModuleDeps } from '../../../site/index.ts'
import type { JudgeContext } from '../../context.ts'
import { createAwardLists } from './award-list.ts'
import { closingRoutes, resultRoutes } from './routes.ts'

/** A reveal and a results file each read every run of their contest. */
const READ_RATE = { name: 'judge.contest-results', allowed: 20, windowMs: MINUTE_MS, message: 'Too many requests' }

export function mountCeremony(judge: JudgeContext, { platform }: ModuleDeps): (api: Api) => void {
  const listAwards = createAwardLists(judge)
  const readLimit = platform.rateLimit(READ_RATE)
  return (api) => {
    resultRoutes(api, judge, listAwards, readLimit)
    closingRoutes(api, judge)
  }
}
