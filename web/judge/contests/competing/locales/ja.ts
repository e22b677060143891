import type { Translation } from '../../../../kit/i18n.ts'
import type { en } from './en.ts'

export const ja: Translation<typeof en> = {
  competing: {},
  errors: {
    contest_not_started: 'コンテストはまだ始まっていません。',
    contest_over: 'コンテストは終了したため、プログラムは受け付けていません。',
    contest_disqualified: 'このコンテストでは失格になっています。理由は主催者にお問い合わせください。',
    contest_problem_closed: 'コンテストが終了したため、この問題は読めません。',
    submission_withheld: 'コンテストが終了し、結果が公開されると共有できます。',
  },
  fields: {
    language_not_allowed: 'このコンテストでは、この言語は使えません。',
  },
}
