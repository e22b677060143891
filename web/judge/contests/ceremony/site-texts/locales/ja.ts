import type { Translation } from '../../../../../kit/i18n.ts'
import type { en } from './en.ts'

export const ja: Translation<typeof en> = {
  audited: {
    'contest-thaw': '順位表の凍結を解除',
    'contest-finalize': 'コンテストの結果を確定',
    'contest-reopen': 'コンテストの結果の確定を取り消し',
  },
}
