import type { Translation } from '../../../kit/i18n.ts'
import type { en } from './en.ts'

export const ja: Translation<typeof en> = {
  home: { next: '次に解く問題', recent: '最近の提出' },
  submissions: {
    title: '提出一覧',
    one: '提出の詳細',
    whose: '表示する提出',
    me: '自分',
    anyone: '全員',
    none: 'まだ提出がありません',
    noneHint: '解答を提出すると、判定とともにここに表示されます。',
    choose: '問題を選ぶ',
    hiddenProblem: '非公開の問題',
    source: 'ソースコード',
    toEditor: '再編集',
    judgedOn: '得点 {{score}} · 問題のバージョン {{version}} · サンドボックス {{backend}}',
  },
  statuses: {
    queued: 'ジャッジ待ち',
    noWorker: 'ジャッジの起動待ち',
    compiling: 'コンパイル中',
    running: '実行中',
    done: 'ジャッジ済み',
  },
  verdicts: {
    AC: '正解',
    WA: '不正解',
    TLE: '実行時間超過',
    MLE: 'メモリ超過',
    OLE: '出力サイズ超過',
    RE: '実行時エラー',
    CE: 'コンパイルエラー',
    PE: '出力形式エラー',
    JE: 'ジャッジエラー',
  },
}
