import { UserQuery } from '../../../contracts/accounts.ts'
import { IdParams } from '../../../contracts/common.ts'
import { AccountPlan, AccountPlans, Allowance, PlanChoice } from '../../../contracts/links/limits.ts'
import type { Api } from '../../../platform/http/api.ts'
import { optionalUser, requireUser } from '../../accounts/index.ts'
import type { CreationLimit } from './creation-limit.ts'
import { listPlans, type PlansContext, setPlan } from './plans.ts'

export function limitRoutes(api: Api, limit: CreationLimit, plans: PlansContext): void {
  api.get(
    '/link-limits',
    {
      config: { access: 'public' },
      schema: { summary: 'Read your plan, and how many links you may still make', response: { 200: Allowance } },
    },
    (request) => limit.allowance(optionalUser(request), request.ip),
  )

  api.get(
    '/admin/link-plans',
    {
      config: { access: 'admin' },
      schema: {
        summary: 'List the accounts that have a plan or an override, or search all',
        querystring: UserQuery,
        response: { 200: AccountPlans },
      },
    },
    (request) => listPlans(plans, request.query),
  )

  api.put(
    '/admin/link-plans/:id',
    {
      config: { access: 'admin' },
      schema: {
        summary: "Set an account's plan and override",
        params: IdParams,
        body: PlanChoice,
        response: { 200: AccountPlan },
      },
    },
    (request) => setPlan(plans, requireUser(request), request.params.id, request.body),
  )
}
