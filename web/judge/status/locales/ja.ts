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
    memory: '合計 {{memory}} までのメモリを使えます。',
    portable: {
      practice:
        'このサーバーはプログラムを QuickJS で実行します。Node より何倍も遅いため、実行時間は練習用の目安です。',
      getOthers: '本来の速度とほかの言語を使うには',
      askForOthers:
        '管理者が C コンパイラーのある Linux でジャッジを動かすと、本来の速度になり、ほかの言語も使えます。',
      advice:
        'このワーカーは JavaScript と TypeScript だけを QuickJS でジャッジします。実行時間は練習用の目安です。本来の速度、ほかの言語、チェッカー、インタラクティブな問題を使うには、Linux（コンテナー、仮想マシン、WSL 2 でも可）に次をインストールし、TOKIBA_SANDBOX=auto で起動してください。',
    },
    obstacles: {
      title: 'このサーバーではこの問題をジャッジできません',
      listTitle: 'どのワーカーもジャッジできない問題',
      checker: 'チェッカー',
      interactor: 'インタラクター',
      memory: '実行には最大 {{needed}} のメモリが必要ですが、ジャッジが使えるのは {{available}} です。',
      jury_language: '{{role}}は {{language}} で書かれていますが、ジャッジではこの言語を使えません。',
      needs_native_sandbox: '独自の{{role}}があるため、ネイティブのサンドボックスを使えるジャッジが必要です。',
      notCharged: '提出はジャッジエラーになります。提出者の不利にはならず、あとで再ジャッジできます。',
    },
    checkNames: {
      compiler: 'C コンパイラー',
      platform: 'システム',
      folders: 'フォルダー',
      mode: 'ネイティブのサンドボックス',
    },
    findings: {
      supervisor_built: 'スーパーバイザーをビルドできました。',
      compiler_missing: 'ネイティブのサンドボックスには C コンパイラーが必要ですが、見つかりません。',
      compiler_broken: 'C コンパイラーでスーパーバイザーをビルドできませんでした。',
      confined: 'テスト用のプログラムは、ほかのファイル、ソケット、プロセスに触れられず、メモリ制限で停止しました。',
      bubblewrap_missing: 'bwrap が見つかりません。',
      landlock_failed:
        'セルフテストに失敗しました。Landlock には、セキュリティモジュールに landlock を含む Linux 5.13 以降が必要です。',
      bubblewrap_failed:
        'セルフテストに失敗しました。bubblewrap には名前空間が必要ですが、Docker の既定の設定や Ubuntu の AppArmor はこれを禁止しています。',
      both_failed: 'セルフテストに失敗したため、Landlock だけを使います。',
      user_failed:
        'セルフテストに失敗しました。root がユーザー 65534 になれる必要があります。できない場合は一般ユーザーで実行してください。',
      temp_failed:
        'セルフテストに失敗しました。プログラムの書き込みと実行ができるフォルダーを TMPDIR に指定してください。',
      wrong_platform: 'ネイティブのサンドボックスには x86-64 または arm64 の Linux が必要です。',
      folders_unusable: 'サンドボックス用のフォルダーを使えません。',
      portable_chosen: 'TOKIBA_SANDBOX の設定で無効になっています。auto にすると使えます。',
      portable_ready: 'プログラムは WebAssembly の中で動き、ファイル、ソケット、プロセスには触れられません。',
      toolchain_missing: '処理系が見つかりません。',
      toolchain_broken: '処理系がサンドボックス内のセルフテストに失敗しました。',
      needs_native_sandbox: 'ネイティブのサンドボックスが必要です。',
      no_sandbox: '使えるサンドボックスがありません。',
      pending: 'セルフテストがまだ終わっていません。',
    },
  },
}
