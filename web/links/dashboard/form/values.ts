import i18next from 'i18next'
import type { Expiry, Link, LinkChange, NewLink } from '../../../../src/contracts/links/links.ts'
import type { Rule } from '../../../../src/contracts/links/targets.ts'
import { required } from '../../../kit/form.tsx'
import { randomKey } from '../../../kit/random-key.ts'
import { completeUrl } from '../../addresses.ts'

/** As a number input holds it: a string while it is empty. */
type Count = number | string

/** What the forms hold. The names are the API's, so that its errors find their fields. */
export interface LinkValues {
  url: string
  /** Empty for the default domain. */
  domain: string
  custom_alias: string
  title: string
  tags: string[]
  /** A time that is half typed reads as empty, which must not pass for no start. */
  start: 'now' | 'date'
  /** Both times are in the reader's zone, as a datetime-local input writes them. */
  starts_at: string
  expires_at: string
  /** `never`, `date` or a number of days. */
  lifetime: string
  max_clicks: Count
  /** A draft keeps this and not the password, so that a reload never quietly leaves a link open. */
  has_password: boolean
  password: string
  forward_query: boolean
  count_clicks: boolean
  force_preview: boolean
  reuse_existing: boolean
  variants: { id?: string; url: string; weight: Count }[]
  /** `key` follows a rule when it is moved. */
  rules: (Rule & { key: string })[]
}

export const BLANK: LinkValues = {
  url: '',
  domain: '',
  custom_alias: '',
  title: '',
  tags: [],
  start: 'now',
  starts_at: '',
  expires_at: '',
  lifetime: 'never',
  max_clicks: '',
  has_password: false,
  password: '',
  forward_query: false,
  count_clicks: true,
  force_preview: false,
  reuse_existing: false,
  variants: [],
  rules: [],
}

function checkTime(choice: string, local: string): string | null {
  return choice === 'date' && Number.isNaN(Date.parse(local)) ? i18next.t('links:form.chooseTime') : null
}

export const checkExpiry = ({ lifetime, expires_at }: LinkValues): string | null => checkTime(lifetime, expires_at)

/** What can be told without the server. A link that has a password keeps it while none is typed. */
export function checkValues(values: LinkValues, before: LinkValues = BLANK): Record<string, string | null> {
  const lacksPassword = values.has_password && !before.has_password && values.password === ''
  return Object.fromEntries([
    ['url', required(values.url)],
    ['starts_at', checkTime(values.start, values.starts_at)],
    ['expires_at', checkExpiry(values)],
    ['password', lacksPassword ? i18next.t('fields.required') : null],
    ...values.variants.map(({ url }, index) => [`variants.${index}.url`, required(url)]),
    ...values.rules.flatMap(({ url, devices, languages, countries }, index) => [
      [`rules.${index}.url`, required(url)],
      [
        `rules.${index}.devices`,
        [...devices, ...languages, ...countries].length === 0 ? i18next.t('links:targeting.noCondition') : null,
      ],
    ]),
  ])
}

function toLocalInput(time: string | null): string {
  if (!time) return ''
  const date = new Date(time)
  date.setUTCMinutes(date.getUTCMinutes() - date.getTimezoneOffset())
  return date.toISOString().slice(0, 16)
}

const toTime = (local: string): string | null => (local ? new Date(local).toISOString() : null)

export function valuesOf(link: Link): LinkValues {
  const { title, tags, has_password, forward_query, count_clicks, force_preview, variants } = link
  return {
    ...BLANK,
    ...{ title, tags, has_password, forward_query, count_clicks, force_preview, variants },
    url: link.original_url,
    start: link.starts_at ? 'date' : 'now',
    starts_at: toLocalInput(link.starts_at),
    expires_at: toLocalInput(link.expires_at),
    lifetime: link.expires_at ? 'date' : 'never',
    max_clicks: link.max_clicks ?? '',
    rules: link.rules.map((rule) => ({ ...rule, key: randomKey() })),
  }
}

/** The entries of `values` that differ from those of `before`. */
export function differences<Values extends object>(values: Values, before: Values): Partial<Values> {
  const differs = ([name, value]: [string, unknown]): boolean =>
    JSON.stringify(value) !== JSON.stringify(before[name as keyof Values])
  return Object.fromEntries(Object.entries(values).filter(differs)) as Partial<Values>
}

/** A draft holds what was edited, and never the password. */
export function draftOf(values: LinkValues, before: LinkValues): Partial<LinkValues> {
  return differences({ ...values, password: before.password }, before)
}

export function expiryOf({ lifetime, expires_at }: LinkValues): Expiry {
  if (lifetime === 'never') return { expires_at: null }
  return lifetime === 'date' ? { expires_at: toTime(expires_at) } : { expires_in_days: Number(lifetime) }
}

function toFields(values: LinkValues): LinkChange {
  const { title, tags, forward_query, count_clicks, force_preview } = values
  return {
    ...{ title, tags, forward_query, count_clicks, force_preview },
    url: completeUrl(values.url),
    starts_at: values.start === 'date' ? toTime(values.starts_at) : null,
    ...expiryOf(values),
    max_clicks: values.max_clicks === '' ? null : Number(values.max_clicks),
    password: values.has_password ? values.password || undefined : null,
    variants: values.variants.map(({ id, url, weight }) => ({ id, url: completeUrl(url), weight: Number(weight) })),
    rules: values.rules.map(({ key: _, ...rule }) => ({ ...rule, url: completeUrl(rule.url) })),
  }
}

/** Only what was edited. Sending the rest back would round the times to a minute, or be refused if they have passed. */
export function toChange(values: LinkValues, before: LinkValues): LinkChange {
  return differences(toFields(values), toFields(before))
}

export function toNewLink(values: LinkValues): NewLink {
  return {
    ...toChange(values, BLANK),
    url: completeUrl(values.url),
    domain: values.domain || undefined,
    custom_alias: values.custom_alias.trim() || undefined,
    reuse_existing: values.reuse_existing || undefined,
  }
}
