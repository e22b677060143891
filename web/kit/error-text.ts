import i18next from 'i18next'
import type { FieldError } from '../../src/contracts/errors.ts'
import { ApiError } from './http.ts'
import { findText } from './i18n.ts'

/** In the reader's language, from `errors.CODE` of any locale. That text may use {{detail}}, the server's own words. */
export function errorText(error: unknown): string {
  if (!(error instanceof ApiError)) return i18next.t('errors.unexpected')
  if (error.code === 'rate_limited' && error.retryAfterSeconds) {
    const seconds = error.retryAfterSeconds
    const wait = new Intl.RelativeTimeFormat(i18next.language)
    const when = seconds < 120 ? wait.format(seconds, 'second') : wait.format(Math.ceil(seconds / 60), 'minute')
    return i18next.t('retryAfter', { when })
  }
  return findText(`errors.${error.code}`, { detail: error.message }) ?? error.message
}

/** From `fields.CODE` of any locale, or else `errors.CODE`. That text may use {{limit}} and {{detail}}. */
export function fieldErrorText({ code, limit, message }: FieldError): string {
  if (code === 'too_short' && limit === 1) return i18next.t('fields.required')
  const values = { limit: limit?.toLocaleString(i18next.language), detail: message }
  return findText(`fields.${code}`, values) ?? findText(`errors.${code}`, values) ?? message
}
