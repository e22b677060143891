import type { Translation } from '../../../../kit/i18n.ts'
import type { en } from './en.ts'

export const ja: Translation<typeof en> = {
  working: {
    problems: '問題',
    student: '学生',
    late: '遅延',
    trial: 'スタッフの試行',
    recalled: '作成者が非公開にした問題',
    points_other: '{{count}}点',
    tries_other: '提出{{count}}回',
    statuses: {
      solved: '正解',
      attempted: '未正解',
      submitted: '提出済み',
    },
    noProblems: '問題はまだありません',
    notOpen: '問題は公開されていません',
    reasons: {
      none: '教員が「設定」から追加します。',
      upcoming: '開始時刻になると自動的に表示されます。',
      exam: '試験を開始すると表示されます。',
      examOver: '教員が公開するまで表示されません。',
    },
    closed: {
      archived: 'このコースはアーカイブ済みのため、提出できません。',
      closed: 'この課題の受付は終了しました。',
      notSitting: '提出するには試験を開始してください。',
    },
    rejudge: {
      one: 'この提出を現在のテストでジャッジし直します。',
      some: '絞り込みに一致するすべての提出を、現在のテストでジャッジし直します。',
      all: 'この課題のすべての提出を、現在のテストでジャッジし直します。',
      effect: '新しい判定は、出た時点で成績に反映されます。',
    },
  },
  errors: {
    assignment_not_open: 'この課題の問題は公開されていません。',
    assignment_closed: 'この課題の受付は終了しました。',
    course_work_private: 'コースの提出は共有できません。',
    rejudge_belongs_to_course: '課題への提出は、そのコースのスタッフだけが再ジャッジできます。',
  },
}
