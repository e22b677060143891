import type { Api } from '../../../platform/http/api.ts'
import type { ModuleDeps } from '../../site/index.ts'
import type { JudgeContext } from '../context.ts'
import { mountAccounts } from './accounts/index.ts'
import { mountBoard } from './board/index.ts'
import { mountCeremony } from './ceremony/index.ts'
import { mountClics } from './clics/index.ts'
import { mountCompeting } from './competing/index.ts'
import { mountDesk } from './desk/index.ts'
import { mountEntrants } from './entrants/index.ts'
import { mountJury } from './jury/index.ts'
import { mountSetup } from './setup/index.ts'

const PARTS = [
  mountSetup,
  mountEntrants,
  mountCompeting,
  mountAccounts,
  mountBoard,
  mountCeremony,
  mountJury,
  mountDesk,
  mountClics,
]

/** Starts handling the jobs of contests, and returns their routes. */
export function mountContests(judge: JudgeContext, deps: ModuleDeps): (api: Api) => Promise<void> {
  const routes = PARTS.map((mount) => mount(judge, deps))
  return async (api) => {
    for (const add of routes) await add(api)
  }
}
