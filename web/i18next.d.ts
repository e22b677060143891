import 'i18next'
import type { en as accounts } from './accounts/locales/en.ts'
import type { en as signIn } from './accounts/sign-in/locales/en.ts'
import type { en as admin } from './admin/locales/en.ts'
import type { en as feedActivity } from './feed/activity/locales/en.ts'
import type { en as feedComposer } from './feed/composer/locales/en.ts'
import type { en as feed } from './feed/locales/en.ts'
import type { en as feedPeople } from './feed/people/locales/en.ts'
import type { en as feedPosts } from './feed/posts/locales/en.ts'
import type { en as feedService } from './feed/service/locales/en.ts'
import type { en as feedSubjects } from './feed/subjects/locales/en.ts'
import type { en as feedTimeline } from './feed/timeline/locales/en.ts'
import type { en as judgeActivity } from './judge/activity/locales/en.ts'
import type { en as contestAccounts } from './judge/contests/accounts/locales/en.ts'
import type { en as contestCeremony } from './judge/contests/ceremony/locales/en.ts'
import type { en as contestClics } from './judge/contests/clics/locales/en.ts'
import type { en as contestCompeting } from './judge/contests/competing/locales/en.ts'
import type { en as contestDesk } from './judge/contests/desk/locales/en.ts'
import type { en as contestEntrants } from './judge/contests/entrants/locales/en.ts'
import type { en as contestJury } from './judge/contests/jury/locales/en.ts'
import type { en as contestSetup } from './judge/contests/setup/locales/en.ts'
import type { en as courseAssignments } from './judge/courses/assignments/locales/en.ts'
import type { en as courseExams } from './judge/courses/exams/locales/en.ts'
import type { en as courseMarks } from './judge/courses/marks/locales/en.ts'
import type { en as courseMembers } from './judge/courses/members/locales/en.ts'
import type { en as courseSetup } from './judge/courses/setup/locales/en.ts'
import type { en as courseWorking } from './judge/courses/working/locales/en.ts'
import type { en as judge } from './judge/locales/en.ts'
import type { en as problems } from './judge/problems/locales/en.ts'
import type { en as ranking } from './judge/ranking/locales/en.ts'
import type { en as rejudging } from './judge/rejudging/locales/en.ts'
import type { en as setting } from './judge/setting/locales/en.ts'
import type { en as similarity } from './judge/similarity/locales/en.ts'
import type { en as status } from './judge/status/locales/en.ts'
import type { en as submissions } from './judge/submissions/locales/en.ts'
import type { en as workspace } from './judge/workspace/locales/en.ts'
import type { en as share } from './kit/share/locales/en.ts'
import type { en as linkDashboard } from './links/dashboard/locales/en.ts'
import type { en as linkDomains } from './links/domains/locales/en.ts'
import type { en as links } from './links/locales/en.ts'
import type { en as linkSafety } from './links/safety/locales/en.ts'
import type { en as linkStats } from './links/stats/locales/en.ts'
import type { en as linkTransfer } from './links/transfer/locales/en.ts'
import type { en as shell } from './shell/locales/en.ts'
import type { en as site } from './site/locales/en.ts'

declare module 'i18next' {
  interface CustomTypeOptions {
    defaultNS: 'shell'
    resources: {
      shell: typeof shell
      share: typeof share
      accounts: typeof accounts & typeof signIn
      admin: typeof admin
      site: typeof site
      judge: typeof judge &
        typeof judgeActivity &
        typeof problems &
        typeof setting &
        typeof workspace &
        typeof submissions &
        typeof ranking &
        typeof rejudging &
        typeof similarity &
        typeof status
      contests: typeof contestSetup &
        typeof contestEntrants &
        typeof contestAccounts &
        typeof contestCompeting &
        typeof contestCeremony &
        typeof contestJury &
        typeof contestDesk &
        typeof contestClics
      courses: typeof courseSetup &
        typeof courseMembers &
        typeof courseAssignments &
        typeof courseWorking &
        typeof courseExams &
        typeof courseMarks
      feed: typeof feedService &
        typeof feed &
        typeof feedActivity &
        typeof feedPeople &
        typeof feedComposer &
        typeof feedPosts &
        typeof feedSubjects &
        typeof feedTimeline
      links: typeof links &
        typeof linkDashboard &
        typeof linkStats &
        typeof linkDomains &
        typeof linkSafety &
        typeof linkTransfer
    }
  }
}
