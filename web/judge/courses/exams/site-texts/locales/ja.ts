import type { Translation } from '../../../../../kit/i18n.ts'
import type { en } from './en.ts'

export const ja: Translation<typeof en> = {
  audited: {
    'course-exam-rules': '試験のルールを設定',
    'course-exam-sittings': '試験時間を設定',
    'course-exam-extra-time': '試験の延長時間（分）を設定',
    'course-exam-reopen': '学生の試験の再開を許可',
    'course-exam-release-device': '受験中の学生の端末の固定を解除',
    'course-exam-hand-in': '学生の試験を終了',
    'course-exam-release-results': '試験の結果を公開',
    'course-exam-release-problems': '試験の問題を公開',
    'course-exam-hide-problems': '試験の問題を非公開に変更',
  },
}
