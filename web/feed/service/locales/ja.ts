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
    revoke: '無効にする',
    revokeNamed: '{{name}} を無効にする',
    revokeTitle: '「{{name}}」を無効にしますか？',
    revokeMessage: 'このキーと、このキーで発行したトークンはすぐに使えなくなります。アプリのユーザーと投稿は残ります。',
    revoked: 'キーを無効にしました',
  },
}
