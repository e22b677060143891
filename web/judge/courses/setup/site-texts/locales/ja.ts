import type { Translation } from '../../../../../kit/i18n.ts'
import type { en } from './en.ts'

export const ja: Translation<typeof en> = {
  notices: {
    'course-announcement': '{{course}}: {{title}}',
    'course-invited': 'コース「{{title}}」に招待されました。',
    'course-removed': 'コース「{{title}}」から外されました。',
    'course-password-reset':
      '「{{title}}」の教員がパスワードを再発行しました。設定で自分のパスワードに変更してください。',
  },
  audited: {
    'course-create': 'コースを作成',
    'course-change': 'コースを変更',
    'course-copy': 'コースをコピー',
    'course-archive': 'コースをアーカイブ',
    'course-restore': 'コースを復元',
    'course-delete': 'コースを削除',
    'course-delete-announcement': 'コースのお知らせを削除',
    'course-renew-code': '参加コードを作成',
    'course-close-code': '参加の受付を停止',
    'course-invite-student': '学生を招待',
    'course-invite-assistant': 'TA を招待',
    'course-invite-teacher': '教員を招待',
    'course-make-assistant': '教員を TA に変更',
    'course-make-teacher': 'TA を教員に変更',
    'course-move': '学生のクラスを変更',
    'course-remove': 'メンバーをコースから除外',
    'course-leave': 'コースから退出',
    'course-roster': '名簿から学生を追加',
    'course-read-slips': '学生のパスワードを表示',
    'course-reset-password': '学生のパスワードを再発行',
  },
}
