import { assessCapacity, type Capacity, type Grader, JUDGE_QUEUE, openGrader } from '../modules/judge/index.ts'
import { isChosen } from '../platform/config/queue-choice.ts'
import type { Settings } from '../platform/config/settings.ts'
import type { KnownProcess } from '../platform/processes/roster.ts'
import type { Check } from './doctor-check.ts'

export type WithCache = (work: (cacheDir: string) => Promise<Grader>) => Promise<Grader>

/**
 * Reports the live workers' languages, and runs the real self-tests if this machine is set to judge. What is missing is
 * a warning while any language works, here or on a worker. A machine that names the judge's queue must have one itself.
 */
export async function checkJudge(settings: Settings, roster: KnownProcess[], withCache: WithCache): Promise<Check[]> {
  const { queues, sandbox: mode, searchPath } = settings
  const capacity = assessCapacity(roster)
  const grader = isChosen(queues, JUDGE_QUEUE)
    ? await withCache((cacheDir) => openGrader({ mode, cacheDir, searchPath }))
    : undefined
  const worksHere = grader?.languages.some(({ available }) => available) ?? false
  const lacking = worksHere || capacity.working.length > 0 ? 'warning' : 'failed'
  const ofWorkers = checkWorkers(capacity, lacking)
  if (!grader) return ofWorkers.length > 0 ? ofWorkers : [NO_WORKER]
  const lackingHere = 'only' in queues && !worksHere ? 'failed' : lacking
  return [...checkMachine(grader, lackingHere, ofWorkers.length > 0 ? 'local language' : 'language'), ...ofWorkers]
}

const NO_WORKER: Check = {
  name: 'languages',
  status: 'warning',
  detail: 'No worker is known to be judging, and TOKIBA_QUEUES leaves the judge out here. Submissions wait for one',
}

function checkMachine({ sandbox, languages }: Grader, lacking: Check['status'], languageLabel: string): Check[] {
  const check = (name: string, isOk: boolean, detail: string | null): Check => ({
    name,
    status: isOk ? 'ok' : lacking,
    detail: detail ?? '',
  })
  return [
    ...sandbox.checks.map(({ name, ok, detail }) => check(name, ok, detail)),
    check('sandbox', sandbox.backend !== null, sandbox.backend ?? 'none works here, so this machine cannot judge'),
    ...languages.map(({ id, available, version, reason }) =>
      check(`${languageLabel} ${id}`, available, available ? version : reason),
    ),
  ]
}

function checkWorkers({ workers, working }: Capacity, lacking: Check['status']): Check[] {
  const reports = workers.flatMap(
    ({ host, abilities }) => abilities?.languages.map((each) => ({ ...each, host })) ?? [],
  )
  return [...new Set(reports.map(({ id }) => id))].map((id) => {
    const name = `language ${id}`
    const ofLanguage = reports.filter((report) => report.id === id)
    const language = working.find((each) => each.id === id)
    if (!language)
      return { name, status: lacking, detail: `No worker has it. ${ofLanguage[0]?.host}: ${ofLanguage[0]?.reason}` }
    const count = ofLanguage.filter(({ available }) => available).length
    return {
      name,
      status: 'ok',
      detail: `${language.version ?? language.name}, on ${count} of ${workers.length} workers`,
    }
  })
}
