import type { Translation } from '../../kit/i18n.ts'
import type { en } from './en.ts'

export const ja: Translation<typeof en> = {
  description: 'サイト全体のバックグラウンド処理です。このページは自動で更新されます。',
  openBoard: 'bull-board を開く',
  stale: '表示が最新ではありません',

  redisAway: {
    title: 'Redis が応答しません',
    message: '復旧するまでジョブは開始されません。ジョブは失われません。',
  },
  unattended: {
    title: 'キュー「{{queue}}」に待機中のジョブがありますが、処理するプロセスがありません',
    startWorker: 'ジョブは失われません。サーバーと同じ設定でワーカーを起動してください。',
    restart: 'ジョブは失われません。すべてのキューを処理するようにサーバーを再起動してください。',
    lacksModule:
      'このキューのプロセスでは、ジョブのモジュールが無効です。TOKIBA_MODULES にそのモジュールを含めて起動してください。',
  },
  disagreements: {
    secret: {
      title: 'プロセス間でシークレットが異なります',
      message: '{{first}} でのログインは {{second}} では使えません。すべてに同じ TOKIBA_SECRET を設定してください。',
    },
    files: {
      title: 'プロセス間でファイルの保存先が異なります',
      message:
        '{{first}} が保存したファイルは {{second}} からは見えません。すべてに同じオブジェクトストレージを（1 台のマシンなら同じ TOKIBA_DATA_DIR を）設定してください。',
    },
    redis: {
      title: 'プロセス間で Redis サーバーが異なります',
      message:
        '{{first}} で変更したリンクが {{second}} では元のままになります。すべてに同じ TOKIBA_REDIS_URL を設定してください。',
    },
  },

  queues: {
    title: 'キュー',
    description: '「待機中」はすぐに実行できるジョブ、「実行予定」は後で実行または再試行されるジョブです。',
    waiting: '待機中',
    oldest: '最長の待ち時間',
    running: '実行中',
    delayed: '実行予定',
    dead: '失敗',
    processes: 'プロセス',
    held_other: 'モジュール「{{module}}」が再び有効になるまで、{{count, number}} 件のジョブを保留しています。',
  },

  processes: {
    title: 'プロセス',
    description: 'サーバーとワーカーです。15 秒間応答がないものは終了とみなします。',
    name: '{{host}} の {{command}} {{pid}}',
    live: '稼働中',
    ended: '終了',
    version: 'バージョン {{version}}',
    started: '{{time}} に起動',
    lastHeard: '最後の応答は {{duration}}前',
    queues: 'キュー: {{names}}',
    modules: 'モジュール: {{names}}',
    none: 'なし',
  },

  dead: {
    title: '失敗したジョブ',
    description: 'すべての試行に失敗したジョブを 30 日間保管します。原因を取り除いてから再実行してください。',
    none: '失敗したジョブはありません',
    noneHint: '打ち切られたジョブは、エラーとともにここに表示されます。',
    queue: 'キュー',
    everyQueue: 'すべてのキュー',
    facts_other: 'キュー {{queue}} · {{created}} に追加 · {{count}} 回試行して {{died}} に打ち切り',
    retry: '再実行',
    retryAll: 'すべて再実行',
    retried_other: '{{count, number}} 件のジョブを再実行します。',
    skipped_other: '{{count, number}} 件はモジュールが無効なため、そのままにしました。',
    discard: '破棄',
    discardTitle: '{{job}} を破棄しますか？',
    discardMessage: 'このジョブの処理は行われなくなります。元に戻すことはできません。',
    discarded: 'ジョブを破棄しました。',
  },

  errors: {
    dead_letter_not_found: 'このジョブはすでに再実行または破棄されています。',
    job_module_off: 'このジョブのモジュールは無効です。再実行するには有効にしてください。',
  },
}
