import type { Translation } from '../../../kit/i18n.ts'
import type { en } from './en.ts'

export const ja: Translation<typeof en> = {
  activity: {
    title: 'アクティビティ',
    description: '取り組みの様子をフォロワーに知らせます。',
    solves: '初めて解いた問題を共有する',
    solvesHint: 'コンテストやコース以外で解いた公開問題を、1日1件の投稿にまとめます。',
    results: 'コンテストの結果を共有する',
    resultsHint: '誰でも参加できるコンテストの順位を、終了して順位表の凍結が解除されてから投稿します。',
    note: '共有されるのはこれからの分だけです。すでに作られた投稿は、削除するまで残ります。',
    started: 'これからの分を共有します。',
    stopped: '共有を停止しました。',
    unavailable: '現在表示できる内容がないため、この投稿はあなたにだけ表示されています。',
    announce: 'フィードで告知',
    message: 'メッセージ（任意）',
    announceHint: '投稿は全体に公開されます。タイトルや日時を変更すると、カードにも反映されます。',
    send: '告知する',
    announced: 'コンテストを告知しました。',
  },
  errors: {
    contest_not_open_to_all: '告知できるのは、公開済みで招待制ではないコンテストだけです。',
  },
}
