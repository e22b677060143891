import type { Translation } from '../../../../kit/i18n.ts'
import type { en } from './en.ts'

export const ja: Translation<typeof en> = {
  competing: {
    problem: '問題',
    practise: '練習する',
    toProblems: '問題を見る',
    trial: 'スタッフの提出は順位表に載りません。',
    standings: { solved: '正解', pending: 'ジャッジ中', partial: '部分点', failed: '未正解' },
    closed: {
      ended: 'コンテストは終了しました。',
      runner: '風船係は提出できません。',
      disqualified: '失格のため提出できません。',
    },
    problems: {
      result: '自分の結果',
      minute: '{{minute}} 分',
      seconds: '{{seconds}} 秒',
      tries_other: '提出 {{count}} 回',
      points_other: '{{count}} 点',
      notStarted: '問題は開始と同時に公開されます',
      notStartedHint: 'このページのままお待ちください。自動で表示されます。',
      none: 'このコンテストにはまだ問題がありません',
      noneAdd: '「運営」の設定から追加してください。',
      noneAsk: '主催者が追加するまでお待ちください。',
      notes: {
        imported: 'このコンテストは結果だけを取り込んだもので、問題文はありません。',
        early: '開始までは審判と主催者だけに見えます。試しに提出しても結果には影響しません。',
        enter: '問題文を読めるのは参加者だけです。参加方法は概要をご覧ください。',
        recalled: '作成者が非公開にした問題は、ここでは読むことも解くこともできません。',
        closed: 'コンテストは終了しました。練習用に公開されていない問題があります。',
      },
    },
    runs: {
      everyProblem: 'すべての問題',
      sentAt: '提出時刻',
      overridden: '審判による判定',
      ignored: '集計対象外',
      frozen: '順位表は凍結中です。自分の結果は引き続き確認できます。',
      noneHint: 'このコンテストでの自分やチームの提出が、結果とともにここに並びます。',
    },
  },
  errors: {
    contest_not_started: 'コンテストはまだ始まっていません。',
    contest_closed: 'コンテストは終了したため、プログラムは受け付けていません。',
    contest_disqualified: 'このコンテストでは失格になっています。理由は主催者にお問い合わせください。',
    contest_problem_closed: 'この問題は現在公開されていません。',
    submission_withheld: 'コンテストが終了し、結果が公開されると共有できます。',
  },
  fields: {
    language_not_allowed: 'この言語は使用できません。',
  },
}
