import { z } from 'zod'

export const Id = z.string().min(1).max(100)

/** RFC 3339, in UTC. */
export const Time = z.string().meta({ format: 'date-time' })

/** A time that a person gives. */
export const Moment = z.iso
  .datetime({ offset: true, error: 'Give a time with its zone, such as 2030-05-01T09:30:00Z' })
  .refine((time) => /^2[01]/.test(time), 'Give a year from 2000 to 2199')

export function toTime(epochMs: number): string {
  return new Date(epochMs).toISOString()
}

export function toTimeOrNull(epochMs: number | null): string | null {
  return epochMs === null ? null : toTime(epochMs)
}

export const PageQuery = z.object({
  cursor: z.string().max(1000).optional(),
  limit: z.coerce.number().int().min(1).max(100).default(20),
})
export type PageQuery = z.infer<typeof PageQuery>

export interface Page<Item> {
  items: Item[]
  next_cursor: string | null
}

export function pageOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; next_cursor: z.ZodNullable<z.ZodString> }> {
  return z.object({ items: z.array(item), next_cursor: z.string().nullable() })
}

export const IdParams = z.object({ id: Id })

export const NoContent = z.null().describe('Done')

export const ProblemDetails = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.number().int(),
    code: z.string().describe('Stable: match on this'),
    detail: z.string(),
    request_id: z.string(),
    errors: z
      .array(z.object({ field: z.string(), code: z.string(), message: z.string(), limit: z.number().optional() }))
      .optional(),
  })
  .describe('RFC 9457 problem details')
export type ProblemDetails = z.infer<typeof ProblemDetails>

export const Count = z.number().int()
