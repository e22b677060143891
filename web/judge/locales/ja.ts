import type { Translation } from '../../kit/i18n.ts'
import type { en } from './en.ts'

export const ja: Translation<typeof en> = {
  name: 'ジャッジ',
  tagline: 'ブラウザでプログラミングの問題を解き、その場で判定を確認できます。',
  nav: { problems: '問題', submissions: '提出一覧' },
  errors: {
    problem_not_found: 'この問題は存在しないか、非公開です。',
    submission_not_found: 'この提出は存在しないか、閲覧できません。',
    run_not_found: 'この実行は存在しないか、すでに削除されています。',
    rejudge_not_found: 'この再ジャッジは存在しないか、閲覧できません。',
    contest_not_found: 'このコンテストは存在しません。',
    problem_quota_exceeded: '1 つのアカウントで保存できる問題の容量を超えています。',
    package_invalid: '問題パッケージが正しくありません: {{detail}}',
    package_unsupported: '問題パッケージが未対応の機能を使っています: {{detail}}',
  },
  fields: {
    source_too_large: 'ソースコードは {{limit}} バイト以内にしてください。',
    language_unavailable: 'この言語はこのサーバーでは使えません。ページを再読み込みすると、使える言語が表示されます。',
  },
}
