import { z } from 'zod'
import { Count, Time } from '../common.ts'
import { DomainQuery } from './links.ts'
import { Tag } from './tags.ts'

export const StatsPeriod = z.enum(['24h', '7d', '30d', '90d', '12m', 'all'])
export type StatsPeriod = z.infer<typeof StatsPeriod>

export const StatsInterval = z.enum(['hour', 'day', 'month'])
export type StatsInterval = z.infer<typeof StatsInterval>

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }))
  } catch {
    return false
  }
}

/** Newer versions of Node also take a bare offset, which need not be whole quarters of an hour. */
const TimeZone = z
  .string()
  .refine((name) => /^[a-z][\w/+-]{0,60}$/i.test(name) && isTimeZone(name), 'Use a name such as Asia/Tokyo')

const Day = z.iso.date('Use a date such as 2030-04-01').regex(/^2[01]/, 'Use a date from 2000 to 2199')

const RangeQuery = z.object({
  period: StatsPeriod.default('30d').describe('It ends with the current hour, day or month'),
  from: Day.optional().describe('The first day, in place of period'),
  to: Day.optional().describe('The last day. Today, if only from is given'),
  interval: StatsInterval.optional().describe('Without it, one that suits the range'),
  time_zone: TimeZone.default('UTC'),
})
export type RangeQuery = z.infer<typeof RangeQuery>

export const LinkReportQuery = RangeQuery.extend(DomainQuery.shape)
export const OverallReportQuery = RangeQuery.extend({ tag: Tag.optional() })
export type OverallReportQuery = z.infer<typeof OverallReportQuery>

const Ranking = z.object({
  items: z.array(z.object({ value: z.string().describe('Empty when it is not known'), clicks: Count })),
  other: Count.describe('Clicks of values that are too rare to be listed'),
})
export type Ranking = z.infer<typeof Ranking>

const Breakdown = z.object({
  country: Ranking,
  device: Ranking,
  system: Ranking,
  browser: Ranking,
  referrer: Ranking,
  bot: Ranking.describe('By name, or `head` or `prefetch`. The other rankings count only people'),
})
export type Breakdown = z.infer<typeof Breakdown>

const Counts = z.object({
  clicks: Count.describe('By people'),
  visitors: Count.describe('Distinct people. Above 500 it is an estimate, with a standard error of 1.6%'),
  bots: Count,
})
export type Counts = z.infer<typeof Counts>

const Point = z.object({
  start: Time,
  label: z.string().describe('The month, day or hour in the time zone: 2030-04, 2030-04-01, 2030-04-01T09:00+09:00'),
  ...Counts.shape,
})
export type Point = z.infer<typeof Point>

const Report = z.object({
  from: Time,
  to: Time.describe('The first moment after the range'),
  interval: StatsInterval,
  ...Counts.shape,
  imported_clicks: Count.describe('Brought by imports. They have no dates, so they are in no other figure'),
  series: z.array(Point),
  breakdown: Breakdown,
  knows_countries: z.boolean().describe('False when the server has no source of countries'),
})
export type Report = z.infer<typeof Report>

export const LinkReport = Report.extend({
  variants: z.array(
    z.object({
      id: z.string(),
      url: z.string().nullable().describe('Null once the link no longer has this target'),
      weight: Count,
      clicks: Count,
    }),
  ),
  raw_months: z.array(z.string()).describe('The months in UTC whose raw clicks are kept, newest first'),
})
export type LinkReport = z.infer<typeof LinkReport>

export const OverallReport = Report.extend({
  links: z
    .array(
      z.object({ short_url: z.string(), short_key: z.string(), domain: z.string(), title: z.string(), clicks: Count }),
    )
    .describe('The most clicked'),
  link_limit: Count.nullable().describe('Set when the tag has more links than this. Only the newest are counted'),
})
export type OverallReport = z.infer<typeof OverallReport>

const TABLES = ['time', ...Breakdown.keyof().options] as const
export type ReportTable = (typeof TABLES)[number] | 'variant' | 'link'

export const LinkCsvQuery = LinkReportQuery.extend({ by: z.enum([...TABLES, 'variant']).default('time') })
export const OverallCsvQuery = OverallReportQuery.extend({ by: z.enum([...TABLES, 'link']).default('time') })

export const RawClicksQuery = DomainQuery.extend({
  month: z
    .string()
    .regex(/^2\d{3}-(0[1-9]|1[0-2])$/, 'Use a month such as 2030-04')
    .optional()
    .describe('In UTC. Without it, all that are kept'),
})
