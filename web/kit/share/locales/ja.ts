import type { Translation } from '../../i18n.ts'
import type { en } from './en.ts'

export const ja: Translation<typeof en> = {
  title: {
    problem: 'この問題を共有',
    contest: 'このコンテストを共有',
    course_invitation: 'このコースに招待',
    submission: 'この解答を共有',
    post: 'この投稿を共有',
  },
  access: {
    problem: 'このリンクで問題を開けるのは、閲覧できる人だけです。',
    contest: 'このリンクでコンテストを開けるのは、閲覧できる人だけです。',
    course_invitation:
      'このリンクには参加コードが含まれます。コードを変更または停止するまで、アカウントがあれば誰でも使えます。',
    submission: '共有している間は、アカウントがあれば誰でもこのリンクで解答を開けます。',
    post: 'このリンクで投稿を開けるのは、閲覧できる人だけです。',
  },
  restricted: '現在は全員には公開されていません。閲覧できない人は、リンクを知っていても開けません。',
  shut: '問題が非公開か、開催中のコンテストや試験で使われているため、今はほかの人がこの投稿を開けません。その状態が終われば、このリンクで開けます。',
  localOnly: '管理者がサイトを外部に公開するまで、この URL はこのコンピューターでしか開けません。',
  takenDown: '短縮リンクは管理者が停止しました。これは元の URL です。',
  shortLink: '短縮リンク',
  address: 'URL',
  qr: 'リンクの QR コード',
  download: 'QR コードを {{format}} でダウンロード',
  project: '全画面で表示',
  scan: '読み取るか、URL を入力',
  code: '参加コード',
}
