import type { Translation } from '../../../kit/i18n.ts'
import type { en } from './en.ts'

export const ja: Translation<typeof en> = {
  visibility: { public: '公開', followers: 'フォロワー', private: '自分のみ' },
  composer: {
    title: '新しい投稿',
    text: '投稿の本文',
    placeholder: 'いま何に取り組んでいますか？',
    audience: '公開範囲',
    followersHint:
      'アカウントがあれば誰でもあなたをフォローして、この投稿を読めます。プロフィールの編集で承認制にできます。',
    suggestions: 'メンションの候補',
    preview: 'プレビュー',
    syntax: 'メンションは @name、コードは `code` か ``` のブロック、数式は $x^2$ か $$x^2$$ と書きます。',
    post: '投稿',
    posted: '投稿しました',
  },
  images: {
    add: '画像を追加',
    remove: '画像 {{number}} を外す',
    uploading: '{{name}} をアップロード中',
    cancel: '{{name}} のアップロードを中止',
    altOf: '画像 {{number}} の代替テキスト',
    altHint: '見えない人のために画像を説明する',
    tooLarge: '画像は {{limit}} MiB までです。',
    tooMany: '1 件の投稿に付けられる画像は {{limit}} 枚までです。',
    nth: '画像 {{number}} / {{total}}',
    previous: '前の画像',
    next: '次の画像',
  },
}
