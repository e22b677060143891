import type { Translation } from '../../../kit/i18n.ts'
import type { en } from './en.ts'

export const ja: Translation<typeof en> = {
  similarity: {
    title: '類似度',
    hint: '変数名・コメント・整形の違いによらず、同じコードを含む提出を探します。外部への送信や本人への通知はなく、成績も変わりません。',
    pairName: '{{first}} と {{second}}',
    formerAuthor: '削除されたアカウント',
    check: {
      start: '類似度を調べる',
      again: 'もう一度調べる',
      againTitle: 'もう一度調べますか？',
      againHint: 'その後の提出とテンプレートを反映します。今のペアは置き換えられ、ペアへのリンクは使えなくなります。',
      never: 'まだ調べていません。配布したコードがあれば、除外されるよう先にテンプレートとして登録してください。',
      running: '調べています。このページを離れてもかまいません。',
      progress: '{{share}} 完了',
      done: '{{time}} に調べました。それ以降の提出は含まれません。',
      failed:
        '途中で失敗したため、ペアは一部だけです。もう一度調べるか、失敗したジョブの確認を管理者に依頼してください。',
    },
    problems: {
      none: '問題がありません',
      noneHint: '設定で問題を追加し、提出が集まってから調べてください。',
      compared_other: '{{count}} 件の提出を比較',
      pairs_other: 'ペア {{count}} 件',
      cut: '類似度の高いものだけを表示',
      templates: 'テンプレート: {{languages}}',
      noTemplate: 'テンプレートなし',
    },
    templates: {
      open: 'テンプレート',
      title: '{{problem}} のテンプレート',
      hint: '全員に配布したコードを貼り付けてください。これと一致する部分は、エディターの初期コードや大半の人が書いたコードと同じく除外されます。',
      language: '言語',
      source: 'コード',
      add: 'テンプレートを追加',
      remove: '削除',
      saved: '保存しました。次に調べるときから使われます。',
    },
    pairs: {
      title: '似ているペア',
      hint: '類似度は確認のきっかけであり、写した証拠ではありません。短い解答や定石どおりの解答は偶然似ることがあります。',
      search: '名前で検索',
      problem: '問題',
      allProblems: 'すべての問題',
      none: '似ているペアはありません',
      noneHint: {
        notYet: '調べ終わった問題から順に表示されます。',
        filtered: '別の名前や問題を試してください。',
        found: '珍しいコードを多く共有する提出はありません。提出が増えたら、もう一度調べてください。',
      },
    },
    pair: {
      back: 'ペアの一覧',
      summary:
        '{{problem}} · 類似度 {{score}}。一致箇所を選ぶと両方に表示します。テンプレートとありふれたコードは数えません。',
      matches: '一致箇所',
      lines: '{{first}} 行目と {{second}} 行目',
      earlier: '先に提出',
      later: '後に提出',
      source: '{{name}} のソースコード',
    },
  },
  errors: {
    similarity_running: 'すでに調べています。終わるまでお待ちください。',
    similar_pair_not_found: 'このペアは見つかりません。新しい結果に置き換えられた可能性があります。',
  },
}
