import { z } from 'zod'
import { DomainQuery } from './links.ts'

export const QrQuery = DomainQuery.extend({
  format: z.enum(['svg', 'png']).default('svg'),
  size: z.coerce.number().int().min(128).max(2048).default(512).describe('Its width and height in pixels'),
  error_correction: z
    .enum(['L', 'M', 'Q', 'H'])
    .default('M')
    .describe('About 7, 15, 25 or 30 percent of the code may be damaged or covered'),
})
export type QrQuery = z.infer<typeof QrQuery>
