import { z } from 'zod'
import { Count, Id, PageQuery, Time } from '../common.ts'
import { DATE_ORDERS, IMPORT_FIELDS, IMPORT_OUTCOMES, IMPORT_PRESETS } from './import-fields.ts'
import { LinkFilter } from './links.ts'

function isZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }))
  } catch {
    return false
  }
}

const Host = z.string().max(300)

export const UploadQuery = z.object({ name: z.string().trim().max(255).default('').describe("The file's name") })

export const DomainChoice = z.discriminatedUnion('action', [
  z.object({ action: z.literal('register') }),
  z.object({ action: z.literal('map'), to: Host.optional().describe('A domain of yours; without it, the default') }),
  z.object({ action: z.literal('skip') }),
])
export type DomainChoice = z.infer<typeof DomainChoice>

const Mapping = z.partialRecord(z.enum(IMPORT_FIELDS), z.number().int().min(0).nullable())

export const ImportChoices = z.object({
  mapping: Mapping.default({}).describe("Corrects the preset: a column's place from 0, or null to leave a field out"),
  date_order: z.enum(DATE_ORDERS).optional().describe('For dates such as 01/02/2024'),
  time_zone: z
    .string()
    .max(100)
    .refine(isZone, { message: 'Use a zone such as Asia/Tokyo', params: { code: 'import_zone' } })
    .optional()
    .describe('For times that name no zone. Without it they are read as UTC, and the report says so'),
  domains: z.record(Host, DomainChoice).default({}).describe('What to do with each host that is not yours'),
})
export type ImportChoices = z.infer<typeof ImportChoices>

const Outcome = z
  .enum(IMPORT_OUTCOMES)
  .describe('`changed` was imported with a loss or an assumption, and `present` was yours already')
const Counts = z.record(Outcome, Count)
export type ImportCounts = z.infer<typeof Counts>

export const Remark = z.object({
  code: z.string(),
  field: z.string().optional(),
  value: z.string().optional().describe('The start of the cell'),
  message: z.string(),
})
export type Remark = z.infer<typeof Remark>

export const ReportEntry = z.object({
  row: Count.describe('As a spreadsheet numbers it. In JSON, the place in the list, from 1'),
  outcome: Outcome,
  link: z.string().describe('Its host and key, as far as they could be read'),
  url: z.string().describe('The start of the target'),
  remarks: z.array(Remark),
})
export type ReportEntry = z.infer<typeof ReportEntry>

export const ReportQuery = PageQuery.extend({ outcome: Outcome.optional() })
export type ReportQuery = z.infer<typeof ReportQuery>

export const ImportPreview = z.object({
  columns: z.array(z.object({ name: z.string(), example: z.string() })),
  mapping: Mapping,
  unknown_domains: z.array(z.object({ host: z.string(), rows: Count })),
  counts: Counts,
  remarks: z.array(Remark.extend({ row: Count, rows: Count })).describe('The first of each kind, and how many have it'),
  sample: z.array(
    ReportEntry.extend({
      title: z.string(),
      tags: z.array(z.string()),
      created_at: Time.nullable(),
      click_count: Count,
    }),
  ),
})
export type ImportPreview = z.infer<typeof ImportPreview>

export const ImportState = z.enum(['draft', 'running', 'done', 'failed', 'undoing', 'undone'])
export type ImportState = z.infer<typeof ImportState>

export const LinkImport = z.object({
  id: Id,
  file_name: z.string(),
  preset: z.enum(IMPORT_PRESETS),
  state: ImportState,
  rows: Count,
  progress: z.number().describe('From 0 to 1, of the import or of its undoing'),
  counts: Counts,
  registered: z.array(z.string()).describe('The hosts that it added to your domains, unverified'),
  created_at: Time,
  kept_until: Time.describe('After this, there is no report and no undoing'),
  is_kept: z.boolean(),
})
export type LinkImport = z.infer<typeof LinkImport>

export const ExportQuery = LinkFilter.extend({ format: z.enum(['csv', 'json']).default('csv') })
export type ExportQuery = z.infer<typeof ExportQuery>
