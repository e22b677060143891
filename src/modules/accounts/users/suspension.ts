import { Refusal } from '../../../contracts/errors.ts'
import type { UserRow } from '../tables.ts'

/** It tells the admin's reason, so it is only for someone who has just proved that the account is theirs. */
export function suspensionRefusal({ suspension_reason: reason }: UserRow): Refusal {
  if (!reason) return new Refusal('account_suspended')
  const errors = [{ field: 'username', code: 'suspension_reason', message: reason }]
  return new Refusal('account_suspended', `This account is suspended: ${reason}`, { errors })
}
