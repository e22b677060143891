import type { Translation } from '../../../../kit/i18n.ts'
import type { en } from './en.ts'

export const ja: Translation<typeof en> = {
  clics: {
    connect: 'ICPC ツールと接続',
    connectHint:
      'Resolver や Contest Data Server などのツールは、Contest API（バージョン 2023-06）でこのコンテストを追跡できます。',
    address: 'コンテストのアドレス',
    copy: '{{what}}をコピー',
    login:
      '審判か主催者のユーザー名とパスワード（API キーも可）をツールに設定すると、凍結中の判定とソースコードも取得できます。それ以外のアカウントやログインなしでは、観戦者と同じ内容になります。',
    resolver: 'Resolver のコマンド',
    notFinalized: 'ICPC Resolver を使うには、結果を確定してください。表彰も確定後に API に現れます。',
    files: 'ダウンロード',
    filesHint: '現時点のコンテストを、保存用やファイルを読むツール用に書き出します。',
    view: '誰から見た内容か',
    juryView: '審判',
    publicView: '観戦者',
    juryViewHint: '凍結中の判定、非表示のチーム、非公開の質問を含みます。これらのファイルは公開しないでください。',
    publicViewHint: '凍結中の判定、非表示のチーム、非公開の質問は含みません。',
    downloadFeed: 'イベントフィードをダウンロード',
    import: '過去のコンテストを取り込む',
    importHint:
      'チーム、提出、記録された判定から、誰でも見られる公開コンテストを作ります。問題文、ソースコード、質問は取り込みません。',
    feed: 'イベントフィード',
    feedHint: 'CLICS の event-feed.ndjson（{{limit}} まで、gzip も可）。',
    choose: 'ファイルを選ぶ',
    chooseFirst: '先にファイルを選んでください。',
    tooLarge: 'ファイルが {{limit}} を超えています。gzip で圧縮してください。',
    unfinished: '未終了：コンテストの終了前で途切れたフィードも取り込む',
    importSubmit: '取り込む',
    imported: '{{title}} を取り込みました',
    alreadyThere: '{{title}} は取り込み済みです',
    counts: 'チーム {{teams}}、問題 {{problems}}、提出 {{runs}}',
    pending_other: '{{count}} 件の提出はフィードに判定がないため、結果待ちのままです。',
    skipped_other: '競技時間外の提出と、削除されたチームや問題の提出（{{count}} 件）は除きました。',
    open: 'コンテストを開く',
  },
  errors: { event_feed_invalid: 'フィードを取り込めません。{{detail}}' },
}
