import type { Translation } from '../../kit/i18n.ts'
import type { en } from './en.ts'

export const ja: Translation<typeof en> = {
  name: '短縮リンク',
  tagline: '長い URL を短くして、クリック数を確認できます。',
  nav: { links: 'リンク' },

  errors: {
    link_not_found: 'このリンクは存在しません。',
    unsafe_target: 'この URL は短縮できません。',
    alias_taken: 'このカスタム名は使用中か、過去に使われています。別の名前にしてください。',
    link_password_required: 'このリンクにはパスワードが必要です。',
    domain_not_found: 'このドメインは存在しません。',
    link_import_not_found: 'このインポートは存在しません。',
    link_import_changed: 'このインポートは状態が変わったか、期限を過ぎています。ページを再読み込みしてください。',
    report_not_found: 'この報告は存在しません。',
    domain_taken:
      'このドメインは別のアカウントが確認済みです。所有者に共有を依頼するか、管理者に解除を依頼してください。',
    domain_in_use: 'リンクがあるため、このドメインは削除できません。',
    link_taken_down: 'このリンクは停止されているため、変更できません。',
    link_gone: 'このリンクは無効になりました。',
  },
  fields: {
    url_format: 'https://example.org/page のような URL を入力してください。',
    url_too_long: 'URL が長すぎます。上限は {{limit}} バイトです。',
    url_scheme: 'http:// または https:// で始まる URL を入力してください。',
    url_credentials: 'URL からユーザー名とパスワードを取り除いてください。',
    url_loop: 'この URL はすでにこのサイトの短縮リンクです。',
    alias_format: '使えるのは文字、数字、「_」、「-」だけです。',
    alias_reserved: 'この名前はサイトが使用しています。別の名前にしてください。',
    past_time: '未来の日時を指定してください。',
    unknown_domain: 'このドメインはこのサイトに登録されていません。',
  },
}
