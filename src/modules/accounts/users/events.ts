import { defineEvent } from '../../../platform/jobs/job.ts'

/** The account was suspended or let back in. Ask the directory which: events may arrive in any order. */
export const suspensionChanged = defineEvent<{ userId: string }>('accounts.suspension-changed')

/** A service key is in use, and the admin who made it was removed or had their password reset. */
export const serviceKeyDoubted = defineEvent<{ id: string; name: string }>('accounts.service-key-doubted')
