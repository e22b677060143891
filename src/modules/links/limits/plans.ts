import type { UserQuery } from '../../../contracts/accounts.ts'
import type { Page } from '../../../contracts/common.ts'
import { Refusal } from '../../../contracts/errors.ts'
import type { AccountPlan, AccountPlans, Plan, PlanChoice } from '../../../contracts/links/limits.ts'
import type { Database } from '../../../platform/db/database.ts'
import { idCursor, toPage } from '../../../platform/paging.ts'
import { type Directory, hasRole, toPerson, type User } from '../../accounts/index.ts'
import type { Audit } from '../../site/index.ts'
import { deletePlan, findGrantedPlans, findPlans, putPlan } from './store.ts'
import type { LimitTables } from './tables.ts'

export interface PlansContext {
  db: Database<LimitTables>
  directory: Directory
  audit: Audit
  perHour: Record<Plan, number>
}

const STANDARD: PlanChoice = { plan: 'free', override_per_hour: null }

export function isStandard({ plan, override_per_hour }: PlanChoice): boolean {
  return plan === STANDARD.plan && override_per_hour === null
}

function toAccountPlan({ perHour }: PlansContext, user: User, { plan, override_per_hour } = STANDARD): AccountPlan {
  const per_hour = hasRole(user, 'admin') ? null : (override_per_hour ?? perHour[plan])
  return { user: toPerson(user), plan, override_per_hour, per_hour }
}

export async function planOf(plans: PlansContext, user: User): Promise<AccountPlan> {
  const [row] = await findPlans(plans.db.primary, [user.id])
  return toAccountPlan(plans, user, row)
}

async function grantedAccounts({ db, directory }: PlansContext, { cursor, limit }: UserQuery): Promise<Page<User>> {
  const ids = (await findGrantedPlans(db.primary, idCursor(cursor), limit + 1)).map((row) => row.user_id)
  const users = await directory.load(ids)
  const { items, next_cursor } = toPage(ids, limit, String, (id) => users.get(id) ?? [])
  return { items: items.flat(), next_cursor }
}

/** The accounts that match a search. Without one, those that an admin has given a plan or an override. */
export async function listPlans(plans: PlansContext, query: UserQuery): Promise<AccountPlans> {
  const { items, next_cursor } = await (query.q ? plans.directory.search(query) : grantedAccounts(plans, query))
  const ids = items.map((user) => user.id)
  const rows = new Map((await findPlans(plans.db.primary, ids)).map((row) => [row.user_id, row]))
  return {
    items: items.map((user) => toAccountPlan(plans, user, rows.get(user.id))),
    next_cursor,
    plans: plans.perHour,
  }
}

export async function setPlan(
  plans: PlansContext,
  admin: User,
  userId: string,
  choice: PlanChoice,
): Promise<AccountPlan> {
  const user = await plans.directory.findById(userId)
  if (!user) throw new Refusal('user_not_found')
  await plans.db.transaction(async (tx) => {
    await (isStandard(choice) ? deletePlan(tx, userId) : putPlan(tx, { user_id: userId, ...choice }))
    const override = choice.override_per_hour === null ? '' : `, ${choice.override_per_hour}/h`
    await plans.audit.record(tx, admin, 'links.set_plan', `@${user.username} (${choice.plan}${override})`)
  })
  return toAccountPlan(plans, user, choice)
}
