import type { Translation } from '../../kit/i18n.ts'
import type { en } from './en.ts'

export const ja: Translation<typeof en> = {
  inbox: {
    markRead: '既読にする',
    markUnread: '未読にする',
    markAllRead: 'すべて既読にする',
    none: '通知はありません',
    noneHint: '確認が必要なことがあると、ここと、ヘッダーのベルに表示されます。',
  },
  queue: {
    description: '訪問者からの報告を新しい順に表示します。対応すると、同じ対象への未対応の報告はすべて閉じられます。',
    status: '状態',
    statuses: { open: '未対応', upheld: '停止済み', dismissed: '却下済み' },
    none: {
      open: '未対応の報告はありません',
      upheld: '停止に至った報告はありません',
      dismissed: '却下した報告はありません',
    },
    noneHint: '報告が届くと、ベルでお知らせします。',
    guest: 'ゲスト',
    gone: '削除された対象',
    evidence: '報告された時点の内容',
    uphold: '停止',
    upholdTitle: 'この{{kind}}（{{name}}）を停止しますか？',
    upholdMessage: '誰も開けなくなります。所有者には通知が届き、理由が表示されます。',
    upheld: '停止しました',
    dismiss: '却下',
    dismissTitle: '{{name}} への報告を却下しますか？',
    dismissMessage: '対象はそのまま残り、再び報告を受けることもできます。',
    dismissed: '報告を却下しました',
  },
  reasons: {
    phishing: 'フィッシング・詐欺',
    malware: 'マルウェア',
    spam: 'スパム',
    abuse: '嫌がらせ・差別',
    illegal: '違法または有害',
    other: 'その他',
  },
  log: {
    description: '過去 2 年間の管理者と自動チェックによる操作を新しい順に表示します。',
    automatic: '自動',
    none: 'まだ記録はありません',
    noneHint: '管理者や自動チェックが何かを停止すると記録されます。',
  },
  notices: { report: '{{title}} が報告されました。' },
  audited: { dismiss: '報告を却下', uphold: '削除済みの対象への報告を認定' },
}
