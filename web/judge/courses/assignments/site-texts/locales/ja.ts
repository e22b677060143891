import type { Translation } from '../../../../../kit/i18n.ts'
import type { en } from './en.ts'

export const ja: Translation<typeof en> = {
  notices: {
    'course-due-soon': '「{{course}}」の課題「{{title}}」の締切は {{time}} です。',
    'course-exam-soon': '「{{course}}」の試験「{{title}}」は {{time}} に始まります。',
    'course-assignment': '「{{course}}」に新しい課題があります: {{title}}',
    'course-extension': '「{{title}}」のあなたの締切が変更されました。',
  },
  audited: {
    'course-assignment-create': '課題を作成',
    'course-assignment-change': '課題の設定を変更',
    'course-assignment-problems': '課題の問題を変更',
    'course-assignment-delete': '課題を削除',
    'course-extension': '締切を延長',
    'course-extension-end': '締切の延長を取り消し',
    'course-rejudge': '課題の提出を再ジャッジ',
  },
}
