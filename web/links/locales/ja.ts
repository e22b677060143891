import type { Translation } from '../../kit/i18n.ts'
import type { en } from './en.ts'

export const ja: Translation<typeof en> = {
  name: '短縮リンク',
  tagline: '長い URL を短くして、クリック数を確認できます。',
  errors: {
    link_not_found: 'このリンクは存在しません。',
    unsafe_target: 'この URL は短縮できません。',
    alias_taken: 'このカスタム名は使用済みです。別の名前にしてください。',
    link_gone: 'このリンクは無効になりました。',
  },
  fields: {},
}
