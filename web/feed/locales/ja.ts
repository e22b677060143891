import type { Translation } from '../../kit/i18n.ts'
import type { en } from './en.ts'

export const ja: Translation<typeof en> = {
  name: 'フィード',
  tagline: '取り組んでいることを投稿し、気になる人をフォローできます。',
  people: { title: 'ユーザー' },
  profile: { title: 'プロフィール' },
  errors: {
    spoiler_covered: 'ネタバレを含みます。問題を解くか、表示を選んでください。',
    post_not_found: 'この投稿は削除されたか、公開されていません。',
    comment_not_found: 'このコメントは削除されました。',
    media_not_found: 'この画像は見つかりません。もう一度追加してください。',
    media_quota_exceeded: '画像の保存容量がいっぱいです。画像付きの投稿を削除して空きを作ってください。',
    blocked: 'どちらかが相手をブロックしています。',
    follow_request_not_found: 'このリクエストは取り消されたか、すでに回答済みです。',
    cursor_expired: 'このフィードの表示は期限が切れました。再読み込みしてください。',
    too_many_follows: 'フォローできる人数の上限に達しています。先に誰かのフォローを解除してください。',
  },
  fields: {
    link_blocked: 'リンク {{detail}} はこのサイトでブロックされています。削除してください。',
    link_suspected:
      'リンク {{detail}} は有害なサイトにつながる可能性があります。削除してください（Google 提供のアドバイザリ）。',
    not_an_image: 'JPEG・PNG・WebP・GIF・AVIF の画像ではないか、壊れています。',
    too_many_pixels: '画像の画素数が多すぎます。縮小してください。',
    subject_not_found: 'この問題は使えなくなりました。外すか、別の問題を選んでください。',
    needs_subject: 'ネタバレにできるのは、問題についての投稿だけです。',
    media_unavailable: '使えなくなった画像があります。外してから、もう一度追加してください。',
    too_many_bytes: '{{limit}} バイトを超えています。短くしてください。',
  },
}
