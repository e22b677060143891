import { z } from 'zod'
import { DisplayName, Person, Username } from '../accounts.ts'
import { Id, Time } from '../common.ts'

export const NewServiceKey = z.object({ name: z.string().trim().min(1).max(100) })

export const ServiceKey = z.object({
  id: Id,
  name: z.string(),
  prefix: z.string().describe('The first characters of the key'),
  created_at: Time,
})
export type ServiceKey = z.infer<typeof ServiceKey>

export const CreatedServiceKey = ServiceKey.extend({ service_key: z.string().describe('Shown only this once') })
export type CreatedServiceKey = z.infer<typeof CreatedServiceKey>

/** It has to fit in a header. */
export const ExternalId = z
  .string()
  .min(1)
  .max(200)
  .regex(/^[!-~]*$/, 'Use ASCII letters, digits and punctuation, with no spaces')
  .describe("The app's own id, compared exactly")

export const ExternalIdParams = z.object({ external_id: ExternalId })

export const AppUserFields = z.object({ username: Username, display_name: DisplayName.optional() })
export type AppUserFields = z.infer<typeof AppUserFields>

export const AppUser = Person.extend({ external_id: z.string(), is_suspended: z.boolean() })
export type AppUser = z.infer<typeof AppUser>
