import type { Translation } from '../../../../../kit/i18n.ts'
import type { en } from './en.ts'

export const ja: Translation<typeof en> = {
  notices: {
    'contest-soon': '「{{contest}}」は {{time}} に始まります。',
    'contest-invited': 'コンテスト「{{contest}}」の参加者として登録されました。',
    'contest-disqualified': '「{{contest}}」で失格になりました：{{reason}}',
  },
  audited: {
    'contest-link-make': 'コンテストの招待リンクを作成',
    'contest-link-end': 'コンテストの招待リンクを無効化',
    'contest-invite': 'コンテストに招待',
    'contest-entrant-add': '参加者を追加',
    'contest-entrant-change': '参加者を変更',
    'contest-entrant-remove': '参加者を削除',
    'contest-entrants-import': 'CLICS ファイルから参加者を取り込み',
    'contest-group-remove': 'コンテストのグループを削除',
    'contest-disqualify': '参加者を失格に',
    'contest-reinstate': '失格を取り消し',
  },
}
