import type { Translation } from '../../../../../kit/i18n.ts'
import type { en } from './en.ts'

export const ja: Translation<typeof en> = {
  notices: {
    'contest-question': '「{{contest}}」に質問が届いています。',
    'contest-message': '「{{contest}}」の審判から連絡があります。',
  },
}
