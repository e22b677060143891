import type { Translation } from '../../../../../kit/i18n.ts'
import type { en } from './en.ts'

export const ja: Translation<typeof en> = {
  audited: { 'contest-import': '過去のコンテストを取り込み', 'leverage-import': 'Leverage のデータベースを取り込み' },
}
