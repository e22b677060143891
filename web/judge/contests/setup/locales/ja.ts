import type { Translation } from '../../../../kit/i18n.ts'
import type { en } from './en.ts'

export const ja: Translation<typeof en> = {
  setup: {
    phases: { upcoming: '開始前', running: '開催中', ended: '終了' },
    final: '結果確定',
    frozen: '凍結中',
    draft: '下書き',
    rules: { icpc: 'ICPC 形式', ioi: 'IOI 形式' },
    roles: { runner: '風船係', judge: '審判', organiser: '主催者' },
    clock: { upcoming: '開始まで', running: '残り時間', days_other: '{{count}} 日 {{clock}}' },
    tabs: {
      label: 'コンテスト',
      overview: '概要',
      problems: '問題',
      runs: '自分の提出',
      scoreboard: '順位表',
      clarifications: '質問',
      results: '結果',
      jury: '審判',
      juryRuns: '提出',
      rejudges: '再ジャッジ',
      balloons: '風船',
      organise: '運営',
      settings: '設定',
      entrants: '参加者',
      accounts: 'アカウント',
      tools: 'ICPC ツール',
    },
  },
}
