import type { Translation } from '../../../../kit/i18n.ts'
import type { en } from './en.ts'

export const ja: Translation<typeof en> = {
  audited: {
    'similarity-check': '類似度の調査を開始',
    'similarity-templates': '類似度の調査で除外するテンプレートを変更',
  },
}
