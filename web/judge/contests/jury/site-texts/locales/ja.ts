import type { Translation } from '../../../../../kit/i18n.ts'
import type { en } from './en.ts'

export const ja: Translation<typeof en> = {
  audited: {
    'contest-override': '提出の判定を上書き',
    'contest-restore-verdict': '判定の上書きを取り消し',
    'contest-ignore-run': '提出を集計から除外',
    'contest-count-run': '除外した提出を集計に復帰',
    'contest-start-rejudge': 'コンテストの再ジャッジを開始',
    'contest-apply-rejudge': 'コンテストの再ジャッジを適用',
    'contest-cancel-rejudge': 'コンテストの再ジャッジを破棄',
  },
}
