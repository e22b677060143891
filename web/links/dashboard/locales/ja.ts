import type { Translation } from '../../../kit/i18n.ts'
import type { en } from './en.ts'

export const ja: Translation<typeof en> = {
  places: {
    stats: '統計',
    domains: 'ドメイン',
    transfer: 'インポートとエクスポート',
    reports: '報告',
    plans: 'プラン',
  },
}
