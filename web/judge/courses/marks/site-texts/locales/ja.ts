import type { Translation } from '../../../../../kit/i18n.ts'
import type { en } from './en.ts'

export const ja: Translation<typeof en> = {
  audited: {
    'course-override-mark': '学生の得点を修正',
    'course-comment-work': '学生の提出にコメント',
    'course-restore-mark': 'コメントや手動の採点を取り消し',
    'course-show-points': 'コースの学生に全員の得点を公開',
  },
  notices: { 'course-marked': '「{{assignment}}」の採点またはコメントが更新されました。' },
}
