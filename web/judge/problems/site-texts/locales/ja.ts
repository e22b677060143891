import type { Translation } from '../../../../kit/i18n.ts'
import type { en } from './en.ts'

export const ja: Translation<typeof en> = {
  audited: {
    'problem-create': '問題を作成',
    'problem-import': '問題をインポート',
    'problem-edit': '自分のものではない問題を編集',
    'problem-publish': '問題を公開',
    'problem-hide': '問題を非公開に変更',
    'problem-open-solutions': '問題の解答を公開',
    'problem-close-solutions': '問題の解答を非公開に変更',
    'problem-delete': '問題を削除',
    'rejudge-start': '再ジャッジを開始',
    'rejudge-cancel': '再ジャッジを中止',
  },
}
