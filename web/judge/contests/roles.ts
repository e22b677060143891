import type { ContestSummary, STAFF_ROLES, StaffRole } from '../../../src/contracts/judge/contests/contests.ts'

export const staffRoles: typeof STAFF_ROLES = ['runner', 'judge', 'organiser']

export function isStaff({ my_role }: Pick<ContestSummary, 'my_role'>, least: StaffRole): boolean {
  return my_role !== null && staffRoles.indexOf(my_role) >= staffRoles.indexOf(least)
}
