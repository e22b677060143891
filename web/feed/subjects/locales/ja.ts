import type { Translation } from '../../../kit/i18n.ts'
import type { en } from './en.ts'

export const ja: Translation<typeof en> = {
  subject: {
    choose: '問題について投稿',
    about: '問題：',
    remove: '問題「{{title}}」を外す',
    unavailable: '現在は公開されていない問題',
    placeholder: '質問や解き方を投稿しましょう',
    hint: '問題が非公開の間や、開催中のコンテスト・試験で使われている間は、あなたと審判だけに表示されます。',
    withheld: '現在は投稿者と審判だけに表示されています。',
    logIn: 'ログインして投稿',
    none: '表示できる投稿はありません',
    noneHint: 'まだ誰も投稿していないか、問題が非公開、または開催中のコンテスト・試験で使われています。',
  },
  spoiler: {
    label: 'ネタバレ',
    mark: 'ネタバレとして隠す',
    markHint: '問題を解いた人と、表示を選んだ人にだけ内容が見えます。',
    covered: '問題を解くまで隠しています。',
    show: '表示する',
    hide: 'もう一度隠す',
    comments: 'コメントも隠しています',
    commentsHint: '問題を解くか、投稿を表示すると読めます。',
  },
}
