import type { Translation } from '../../../../../kit/i18n.ts'
import type { en } from './en.ts'

export const ja: Translation<typeof en> = {
  audited: {
    'contest-add-accounts': 'コンテスト専用アカウントを作成',
    'contest-read-slips': 'コンテスト専用アカウントのパスワードを表示',
    'contest-reset-passwords': 'コンテスト専用アカウントのパスワードを再発行',
    'contest-release-accounts': 'コンテスト専用アカウントの固定を解除',
    'contest-remove-accounts': 'コンテスト専用アカウントを削除',
    'contest-bind-accounts': 'コンテスト専用アカウントの固定方法を設定',
    'contest-unbind-accounts': 'コンテスト専用アカウントの固定を無効化',
  },
}
