import type { Translation } from '../../../kit/i18n.ts'
import type { en } from './en.ts'

export const ja: Translation<typeof en> = {
  serviceKeys: {
    description:
      'サービスキーを使うと、ほかのアプリが自分のユーザーを作成し、そのユーザーとしてフィードを利用できます。また、すべてのユーザーのフォローとブロックを変更できます。ほかのモジュールや管理者の機能は使えません。',
    none: 'サービスキーはありません',
    noneHint: 'ほかのアプリのバックエンドとしてフィードを使うときに作成してください。',
    new: '新しいサービスキー',
    name: '名前',
    nameHint: 'キーを使うアプリの名前を付けてください。',
    create: 'キーを作成',
    yourKey: 'サービスキー',
    shownOnce:
      '今すぐコピーしてください。このキーは二度と表示されません。アプリのサーバーに保管し、ページやモバイルアプリには含めないでください。',
    createdOn: '{{date}} 作成',
    madeBy: '作成者 @{{username}}',
    usedOn: '最終使用 {{date}}',
    unused: '未使用',
    doubts: {
      maker_demoted: 'このキーの作成者は、その後管理者から外されました。',
      maker_suspended: 'このキーの作成者は、その後利用停止になりました。',
      maker_deleted: 'このキーを作成したアカウントは、その後削除されました。',
      maker_reset: 'このキーの作成者のパスワードは、その後再設定されました。',
    },
    doubtAdvice:
      'キーは有効なままです。第三者が持っているおそれがあれば、アプリに新しいキーを設定してから、このキーを無効にしてください。',
    revoke: '無効にする',
    revokeNamed: '{{name}} を無効にする',
    revokeTitle: '「{{name}}」を無効にしますか？',
    revokeMessage: 'このキーと、このキーで発行したトークンはすぐに使えなくなります。アプリのユーザーと投稿は残ります。',
    revoked: 'キーを無効にしました',
  },
}
