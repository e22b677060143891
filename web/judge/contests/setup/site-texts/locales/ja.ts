import type { Translation } from '../../../../../kit/i18n.ts'
import type { en } from './en.ts'

export const ja: Translation<typeof en> = {
  notices: { 'contest-staff': '「{{title}}」のスタッフに追加されました。' },
  audited: {
    'contest-create': 'コンテストを作成',
    'contest-change': 'コンテストの設定を変更',
    'contest-publish': 'コンテストを公開',
    'contest-unpublish': 'コンテストを下書きに変更',
    'contest-postpone': 'コンテストの開始を延期',
    'contest-extend': 'コンテストを延長',
    'contest-delete': 'コンテストを削除',
    'contest-problems': 'コンテストの問題を変更',
    'contest-open-problem': '問題を練習用に公開',
    'contest-appoint-runner': '風船係を任命',
    'contest-appoint-judge': '審判を任命',
    'contest-appoint-organiser': '主催者を任命',
    'contest-dismiss': 'コンテストのスタッフを解任',
  },
}
