import { defineEvent } from '../../../platform/jobs/job.ts'

/** The account was suspended or let back in. Ask the directory which: events may arrive in any order. */
export const suspensionChanged = defineEvent<{ userId: string }>('accounts.suspension-changed')
