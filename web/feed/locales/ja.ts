import type { Translation } from '../../kit/i18n.ts'
import type { en } from './en.ts'

export const ja: Translation<typeof en> = {
  name: 'フィード',
  tagline: '取り組んでいることを投稿し、気になる人をフォローできます。',
  errors: {
    post_not_found: 'この投稿は削除されたか、公開されていません。',
    too_many_follows: 'フォローできる人数の上限に達しています。先に誰かのフォローを解除してください。',
  },
  fields: {},
}
