import type { Translation } from '../../kit/i18n.ts'
import type { en } from './en.ts'

export const ja: Translation<typeof en> = {
  name: 'フィード',
  tagline: '取り組んでいることを投稿し、気になる人をフォローできます。',
  visibility: { public: '公開', followers: 'フォロワー', private: '自分のみ' },
  composer: {
    title: '新しい投稿',
    text: '投稿の本文',
    placeholder: 'いま何に取り組んでいますか？',
    audience: '公開範囲',
    followersHint: 'アカウントがあれば誰でもあなたをフォローでき、フォローするとこの投稿を読めます。',
    post: '投稿',
    posted: '投稿しました',
  },
  timeline: {
    title: 'タイムライン',
    empty: 'タイムラインはまだ空です',
    emptyHint: '自分の投稿と、フォローした人の投稿がここに表示されます。',
    findPeople: 'フォローする人を探す',
    end: 'タイムラインはここまでです。',
  },
  post: {
    title: '投稿',
    titleBy: '{{name}} さんの投稿',
    menu: '投稿のメニュー',
    copyAddress: 'URL をコピー',
    showMore: '続きを表示',
    showLess: '折りたたむ',
    deleteTitle: 'この投稿を削除しますか？',
    deleteMessage: '誰からも見えなくなります。元に戻すことはできません。',
    deleted: '投稿を削除しました',
    missing: '投稿が見つかりません',
    toTimeline: 'タイムラインへ',
  },
  people: { title: 'ユーザー' },
  profile: { title: 'プロフィール' },
  errors: {
    post_not_found: 'この投稿は削除されたか、公開されていません。',
    comment_not_found: 'このコメントは削除されました。',
    media_not_found: 'この画像は見つかりません。もう一度追加してください。',
    media_quota_exceeded: '画像の保存容量がいっぱいです。画像付きの投稿を削除して空きを作ってください。',
    too_many_follows: 'フォローできる人数の上限に達しています。先に誰かのフォローを解除してください。',
  },
  fields: {
    too_many_bytes: '{{limit}} バイトを超えています。短くしてください。',
  },
}
