import type { Sql } from '../../../platform/db/database.ts'
import type { LimitTables, PlanRow } from './tables.ts'

type Db = Sql<LimitTables>

export async function findPlans(db: Db, userIds: string[]): Promise<PlanRow[]> {
  return userIds.length === 0 ? [] : db.selectFrom('link_plans').selectAll().where('user_id', 'in', userIds).execute()
}

export function findGrantedPlans(db: Db, before: string | undefined, limit: number): Promise<PlanRow[]> {
  const query = db.selectFrom('link_plans').selectAll().orderBy('user_id', 'desc').limit(limit)
  return (before ? query.where('user_id', '<', before) : query).execute()
}

export async function putPlan(db: Db, { user_id, ...choice }: PlanRow): Promise<void> {
  await db
    .insertInto('link_plans')
    .values({ user_id, ...choice })
    .onConflict((c) => c.column('user_id').doUpdateSet(choice))
    .execute()
}

export async function deletePlan(db: Db, userId: string): Promise<void> {
  await db.deleteFrom('link_plans').where('user_id', '=', userId).execute()
}
