import i18next from 'i18next'
import type { Expiry, Link, LinkChange, NewLink } from '../../../src/contracts/links/links.ts'
import { required } from '../../kit/form.tsx'
import { completeUrl } from '../addresses.ts'

/** What the forms hold. The names are the API's, so that its errors find their fields. */
export interface LinkValues {
  url: string
  custom_alias: string
  title: string
  /** `never`, `date` or a number of days. */
  lifetime: string
  /** In the reader's zone, as a datetime-local input writes it. */
  expires_at: string
  forward_query: boolean
}

export const BLANK: LinkValues = {
  url: '',
  custom_alias: '',
  title: '',
  lifetime: 'never',
  expires_at: '',
  forward_query: false,
}

export const RULES = {
  url: required,
  expires_at: (time: string, { lifetime }: LinkValues): string | null =>
    lifetime === 'date' && Number.isNaN(Date.parse(time)) ? i18next.t('links:form.chooseTime') : null,
}

function toLocalInput(time: string): string {
  const date = new Date(time)
  date.setUTCMinutes(date.getUTCMinutes() - date.getTimezoneOffset())
  return date.toISOString().slice(0, 16)
}

export function valuesOf({ original_url, title, expires_at, forward_query }: Link): LinkValues {
  const expiry = expires_at && { lifetime: 'date', expires_at: toLocalInput(expires_at) }
  return { ...BLANK, url: original_url, title, forward_query, ...expiry }
}

function expiryOf({ lifetime, expires_at }: LinkValues): Expiry {
  if (lifetime === 'never') return { expires_at: null }
  return lifetime === 'date'
    ? { expires_at: new Date(expires_at).toISOString() }
    : { expires_in_days: Number(lifetime) }
}

export function toNewLink(values: LinkValues): NewLink {
  const { url, custom_alias, title, forward_query } = values
  return { url: completeUrl(url), custom_alias: custom_alias.trim() || null, title, forward_query, ...expiryOf(values) }
}

/** Only what was edited. Sending the rest back would round the expiry to a minute, or be refused if it has passed. */
export function toChange(values: LinkValues, before: LinkValues): LinkChange {
  const differs = (name: keyof LinkValues): boolean => values[name] !== before[name]
  return {
    ...(differs('url') && { url: completeUrl(values.url) }),
    ...(differs('title') && { title: values.title }),
    ...(differs('forward_query') && { forward_query: values.forward_query }),
    ...((differs('lifetime') || differs('expires_at')) && expiryOf(values)),
  }
}
