import type { Translation } from '../../../../kit/i18n.ts'
import type { en } from './en.ts'

export const ja: Translation<typeof en> = {
  clics: {},
  errors: { event_feed_invalid: 'フィードを取り込めません。{{detail}}' },
}
