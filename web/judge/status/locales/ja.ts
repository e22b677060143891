import type { Translation } from '../../../kit/i18n.ts'
import type { en } from './en.ts'

export const ja: Translation<typeof en> = {
  status: {
    title: 'ジャッジの状態',
    description:
      '稼働中のワーカーごとに、ジャッジできるものを表示します。何かをインストールしたら、そのワーカーを再起動してください。',
    none: 'ジャッジするワーカーが動いていません',
    noneHint:
      '提出は受け付けられ、待機します。Redis を使っている場合は、コンパイラーのあるマシンで次を実行してください。使っていない場合は、すべてのキューを有効にしてサーバーを再起動してください。',
    process: 'tokiba {{command}} · プロセス {{pid}} · バージョン {{version}} · 起動',
    examining: 'サンドボックスと言語を確認しているところです。',
    sandbox: 'サンドボックス',
    inUse: 'プログラムは {{backend}} の中で、同時に {{slots}} 件まで実行されます。',
    noSandbox: 'このマシンには使えるサンドボックスがないため、プログラムは実行されません。',
    languages: '言語',
    works: '利用可能',
    fails: '利用不可',
  },
}
