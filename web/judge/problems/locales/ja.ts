import type { Translation } from '../../../kit/i18n.ts'
import type { en } from './en.ts'

export const ja: Translation<typeof en> = {
  problems: {
    title: '問題',
    search: '問題を検索',
    ownStatus: '解答状況',
    solved: '正解済み',
    attempted: '挑戦中',
    submissions: '提出数',
    acceptance: '正解率',
    none: 'まだ問題がありません',
    noneHint: '作問者が問題を公開すると、ここに表示されます。',
    noneHintSetter: '問題パッケージをアップロードして、最初の問題を追加しましょう。',
    noMatch: '該当する問題がありません',
    noMatchHint: '問題名の一部だけで検索してみてください。',
  },
  problem: {
    label: '問題',
    hidden: '非公開',
    public: '公開中',
    timeLimit: '実行時間制限 {{seconds}} 秒',
    memoryLimit: 'メモリ制限 {{memory}}',
    accepted: '正解 {{accepted}} / 提出 {{total}}',
    interactive:
      'これはインタラクティブな問題です。標準入出力でジャッジと対話するため、出力のたびに flush してください。',
    scored: 'この問題には部分点があります。満点は {{max}} 点です。',
    scoredWithoutBound: 'この問題は得点制で、得点に上限はありません。',
    inputFile: '入力は標準入力ではなく、ファイル {{name}} から読み込んでください。',
    outputFile: '出力は標準出力ではなく、ファイル {{name}} に書き込んでください。',
    statementLanguage: '問題文の言語',
    openPdf: '問題文を開く (PDF)',
    noStatement: 'この問題には問題文がありません。',
    samples: '入出力例',
    sample: { input: '入力例 {{number}}', answer: '出力例 {{number}}' },
    copy: '{{label}} をコピー',
    downloadWhole: '全体をダウンロード',
    credit: {
      author: '作者: {{name}}',
      source: '出典: {{name}}',
      license: 'ライセンス: {{name}}',
      owner: '登録者: {{name}}',
    },
  },
  manage: {
    export: 'エクスポート',
    hide: '非公開にする',
    solutionsOpen: '解答例を公開',
    now: { public: '問題を公開しました', hidden: '問題を非公開にしました' },
    publish: {
      title: 'この問題を公開しますか？',
      message:
        'このサイトにアクセスできる全員が、問題文と入出力例を見られるようになります。ほかのテストは公開されません。',
      action: '公開する',
    },
    openSolutions: {
      title: '解答例を公開しますか？',
      message: 'この問題を見られる全員が、パッケージに含まれる解答例を読めるようになります。',
      action: '解答例を公開する',
    },
  },
  upload: {
    title: '問題をアップロード',
    explanation:
      'ICPC・Polygon・Hydro・FPS 形式の問題パッケージ、またはテストだけの zip をアップロードします。公開するまでは非公開なので、先に試せます。',
    file: 'パッケージ',
    limit: '{{limit}} までの zip ファイル、または FPS の XML ファイル',
    choose: 'ファイルを選択',
    chooseFirst: 'ファイルを選択してください。',
    tooLarge: 'このファイルは {{limit}} を超えています。',
    submit: 'アップロード',
    working: '送信して確認しています…',
    added: '非公開の問題として追加しました。開いて動作を確かめてから公開できます。',
    alreadyThere: 'このパッケージはアップロード済みのため、何も追加していません。',
  },
}
