import type { Translation } from '../../../kit/i18n.ts'
import type { en } from './en.ts'

export const ja: Translation<typeof en> = {
  activity: {
    solves_other: '新しく{{count}}問を解きました',
    showAll: '{{count}}問すべて表示',
    showFewer: '折りたたむ',
    result: 'コンテストの結果',
    rank: '{{rank}}位（参加{{total}}）',
    unofficial: 'オープン参加',
    solved: '{{total}}問中{{solved}}問正解',
    points: '{{points}}点',
    team: 'チーム {{name}}',
    phases: { upcoming: '開催予定のコンテスト', running: '開催中のコンテスト', ended: '終了したコンテスト' },
    rules: { icpc: 'ICPC形式', ioi: 'IOI形式' },
  },
}
