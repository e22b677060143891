import type { Translation } from '../../../kit/i18n.ts'
import type { en } from './en.ts'

export const ja: Translation<typeof en> = {
  ranking: {
    title: 'ランキング',
    hint: '正解した公開問題の数の順位です。',
    rank: '順位',
    person: '名前',
    solved: '正解数',
    you: '自分',
    find: 'ユーザーを探す',
    mine: '自分のプロフィール',
    none: 'まだ誰も正解していません',
    noneHint: '最初に正解した人が 1 位になります。',
  },
  solver: {
    rank: '{{rank}} 位',
    solvedCount_other: '{{count}} 問正解',
    shared: '共有している解答',
    solved: '正解した問題',
    solvedHint: '公開されている問題と、初めて正解した日です。',
    none: '正解した問題はまだありません',
    noneHint: '提出が正解になると、その問題がここに表示されます。',
    activity: 'アクティビティ',
    activityHint: '過去 1 年間の公開問題への提出です。日付はお使いのタイムゾーンで表示します。',
    calendar: '日ごとの提出数。矢印キーで日付を移動できます。',
    day: '{{date}}：提出 {{submitted}} 件、正解 {{accepted}} 件',
    year: '提出 {{submitted}} 件 · 活動した日 {{days}} 日',
    less: '少',
    more: '多',
  },
}
