import { z } from 'zod'
import { ProblemDetails } from '../common.ts'
import { DomainQuery, Expiry, LinkParams, MadeLink } from './links.ts'
import { Tags } from './tags.ts'

export const MAX_BULK_ITEMS = 100

/** Sealed from the checks of the whole body, so that a bad item fails alone. */
const Unchecked = z
  .unknown()
  .describe('As the body of POST /shorten')
  .transform((item) => () => item)

export const NewLinks = z.object({ items: z.array(Unchecked).min(1).max(MAX_BULK_ITEMS) })
export type NewLinks = z.infer<typeof NewLinks>

export const ChosenLinks = z.object({
  links: z.array(LinkParams.extend(DomainQuery.shape)).min(1).max(MAX_BULK_ITEMS),
})
export type ChosenLinks = z.infer<typeof ChosenLinks>

export const BulkChange = ChosenLinks.extend({
  is_active: z.boolean().optional(),
  add_tags: Tags.optional(),
  remove_tags: Tags.optional(),
  ...Expiry.shape,
})
export type BulkChange = z.infer<typeof BulkChange>

export const BulkResult = z.object({
  link: MadeLink.partial({ is_reused: true }).nullable().describe('Null if this item failed, or was deleted'),
  error: ProblemDetails.pick({ status: true, code: true, detail: true, errors: true }).nullable(),
})
export type BulkResult = z.infer<typeof BulkResult>

export const BulkResults = z.object({ items: z.array(BulkResult).describe('One for each item, in the same order') })
export type BulkResults = z.infer<typeof BulkResults>
