import * as similarity from '../similarity/routes.ts'
import * as accounts from './accounts/routes.ts'
import * as ceremony from './ceremony/routes.ts'
import * as clics from './clics/routes.ts'
import * as competing from './competing/routes.ts'
import { contestRoute } from './contest-route.ts'
import * as desk from './desk/routes.ts'
import * as entrants from './entrants/routes.ts'
import * as jury from './jury/routes.ts'
import * as setup from './setup/routes.ts'

export const contestRoutes = [
  contestRoute.addChildren([
    ...setup.tabs,
    ...entrants.tabs,
    ...accounts.tabs,
    ...competing.tabs,
    ...ceremony.tabs,
    ...jury.tabs,
    ...similarity.contestTabs,
    ...desk.tabs,
    ...clics.tabs,
  ]),
  ...setup.pages,
  ...entrants.pages,
  ...accounts.pages,
  ...competing.pages,
  ...ceremony.pages,
  ...jury.pages,
  ...desk.pages,
  ...clics.pages,
] as const
