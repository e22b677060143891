import type { Translation } from '../../kit/i18n.ts'
import type { en } from './en.ts'

export const ja: Translation<typeof en> = {
  name: 'ジャッジ',
  tagline: 'ブラウザでプログラミングの問題を解き、その場で判定を確認できます。',
  errors: {
    package_invalid: '問題パッケージが正しくありません: {{detail}}',
    package_unsupported: '問題パッケージが未対応の機能を使っています: {{detail}}',
  },
  fields: {},
}
