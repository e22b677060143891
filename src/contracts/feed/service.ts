import { z } from 'zod'
import { DisplayName, Person, Username } from '../accounts.ts'
import { Id, Time } from '../common.ts'
import { Metadata, Visibility, WrittenText } from './posts.ts'

export const NewServiceKey = z.object({ name: z.string().trim().min(1).max(100) })

export const ServiceKeyDoubt = z.enum(['maker_demoted', 'maker_suspended', 'maker_deleted', 'maker_reset'])
export type ServiceKeyDoubt = z.infer<typeof ServiceKeyDoubt>

export const ServiceKey = z.object({
  id: Id,
  name: z.string(),
  prefix: z.string().describe('The first characters of the key'),
  made_by: Person.nullable().describe('Null for a command, and once that account is deleted'),
  doubt: ServiceKeyDoubt.nullable().describe('What has happened to its maker since. The key still works'),
  used_at: Time.nullable().describe('Renewed at most once an hour'),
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

export const MAX_IMPORT_ITEMS = 500

export const ImportedUser = z.strictObject({ external_id: ExternalId, ...AppUserFields.shape })
export type ImportedUser = z.infer<typeof ImportedUser>

export const ImportedFollow = z.strictObject({ follower: ExternalId, author: ExternalId })
export type ImportedFollow = z.infer<typeof ImportedFollow>

export const ImportedPost = z.strictObject({
  external_id: ExternalId.describe("The app's own id of the post, unique for its author"),
  author: ExternalId,
  text: WrittenText.refine((text) => text.trim() !== '', {
    message: 'This may not be empty',
    params: { code: 'required' },
  }),
  created_at: z.iso.datetime({ offset: true, error: 'Give a time with its zone, such as 2024-05-01T09:30:00Z' }),
  visibility: Visibility.default('public'),
  metadata: Metadata.nullish(),
})
export type ImportedPost = z.infer<typeof ImportedPost>

export function batchOf<Item extends z.ZodType>(item: Item): z.ZodObject<{ items: z.ZodArray<Item> }> {
  return z.object({ items: z.array(item).max(MAX_IMPORT_ITEMS, `Send at most ${MAX_IMPORT_ITEMS} items at a time`) })
}

export const ImportOutcome = z.object({
  outcome: z.enum(['created', 'updated', 'unchanged', 'refused']),
  id: Id.optional().describe('Of the user or the post'),
  code: z.string().optional().describe('Why it was refused: an error code of the API'),
  detail: z.string().optional(),
})
export type ImportOutcome = z.infer<typeof ImportOutcome>

export const ImportResult = z.object({ items: z.array(ImportOutcome).describe('One for each item, in their order') })
export type ImportResult = z.infer<typeof ImportResult>
