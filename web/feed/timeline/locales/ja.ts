import type { Translation } from '../../../kit/i18n.ts'
import type { en } from './en.ts'

export const ja: Translation<typeof en> = {
  timeline: {
    title: 'タイムライン',
    order: '投稿の並び順',
    orders: { ranked: 'おすすめ順', latest: '新着順' },
    empty: 'タイムラインはまだ空です',
    emptyHint: '自分の投稿と、フォローした人の投稿がここに表示されます。',
    findPeople: 'フォローする人を探す',
    end: 'タイムラインはここまでです。',
    startOver: '読み込み直す',
    new_other: '新しい投稿 {{count}} 件',
    manyNew: '新しい投稿 {{limit}} 件以上',
    refresh: 'タイムラインを更新',
    degraded: '一部の投稿が欠けているか、並び順がいつもと違う可能性があります。',
    degradedEnd: '読み込めたのはここまでです。一部の投稿が欠けている可能性があります。',
    notInterested: '興味がない',
    dismissed: '「おすすめ順」で非表示にしました。@{{name}} さんの投稿は順位が下がります。',
    undo: '元に戻す',
    open: 'タイムラインを開く',
  },
  why: {
    title: '表示される理由',
    labels: {
      popular: 'おすすめ · このサイトで人気',
      network: 'おすすめ · フォロー中の人がフォロー',
      recent: 'おすすめ · このサイトの新着',
    },
    sources: {
      own: 'あなたの投稿です。',
      following: '@{{name}} さんをフォローしています。',
      popular: 'このサイトで人気のある、おすすめの投稿です。',
      network: 'あなたのフォローしている人が @{{name}} さんをフォローしているため、おすすめしています。',
      recent: 'タイムラインの投稿が少ないため、新しい公開投稿をおすすめしています。',
    },
    raised: '上位に表示される理由：',
    signals: {
      affinity: '@{{name}} さんの投稿に、よくいいねやコメントをしています。',
      engagement: 'ほかの人がいいねやコメントをしています。',
      fresh: '新しい投稿です。',
    },
    latest: '「新着順」では、自分とフォロー中の人の投稿だけを新しい順に表示します。',
  },
  welcome: {
    title: '学びを分かち合おう',
    write: { title: 'そのまま書ける', text: '画像も、コードも数式も投稿できます。' },
    read: { title: '好きな順で読める', text: '新着順でも、おすすめ順でも。どの投稿も、表示される理由がわかります。' },
    share: { title: '見せる相手を選べる', text: '全員、フォロワー、自分のみから選べて、あとから変更もできます。' },
  },
}
