export const ja = {
  people: {
    title: 'ユーザー',
    search: '名前で検索',
    posts_other: '投稿 {{count, number}} 件',
    none: '該当するユーザーはいません',
    noneHint: 'ユーザー名や表示名の一部で検索してみてください。',
  },
  follow: {
    start: 'フォロー',
    startNamed: '{{name}} さんをフォロー',
    stop: 'フォロー解除',
    stopNamed: '{{name}} さんをフォロー解除',
    logIn: 'ログインしてフォロー',
  },
  profile: {
    title: 'プロフィール',
    posts: '投稿',
    followers: 'フォロワー',
    following: 'フォロー中',
    followsYou: 'フォローされています',
    changeName: '表示名を変更',
    noPosts: '表示できる投稿はありません',
    noPostsHint: 'フォローすると、新しい投稿がタイムラインに届きます。',
    writeFirst: '投稿する',
    end: 'これより前の投稿はありません。',
    nobody: { followers: 'フォロワーはまだいません', following: 'まだ誰もフォローしていません' },
  },
}
