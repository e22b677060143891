import { availableParallelism } from 'node:os'
import pLimit from 'p-limit'
import {
  assessCapacity,
  type Capacity,
  type Grader,
  JUDGE_QUEUE,
  type LanguageStatus,
  loadCatalogue,
  openGrader,
} from '../modules/judge/index.ts'
import { isChosen } from '../platform/config/queue-choice.ts'
import type { Settings } from '../platform/config/settings.ts'
import type { KnownProcess } from '../platform/processes/roster.ts'
import { StartupError } from '../platform/startup-error.ts'
import type { Check } from './doctor-check.ts'
import { checkProblems } from './doctor-problems.ts'

export type WithCache = <Result>(work: (cacheDir: string) => Promise<Result>) => Promise<Result>

interface Machine {
  sandbox: Grader['sandbox']
  languages: LanguageStatus[]
  slots: number
  memory_kb: number
}

/**
 * Reports the live workers' languages, and runs the real self-tests if this machine is set to judge. What is missing is
 * a warning while any language works, here or on a worker. A machine that names the judge's queue must have one itself.
 */
export async function checkJudge(settings: Settings, roster: KnownProcess[], withCache: WithCache): Promise<Check[]> {
  const { queues } = settings
  try {
    loadCatalogue(settings)
  } catch (error) {
    if (!(error instanceof StartupError)) throw error
    return [{ name: 'languages', status: 'failed', detail: error.message }]
  }
  const capacity = assessCapacity(roster)
  const machine = isChosen(queues, JUDGE_QUEUE)
    ? await withCache((cacheDir) => examineMachine(settings, cacheDir))
    : undefined
  const worksHere = machine?.languages.some(({ available }) => available) ?? false
  const lacking = worksHere || capacity.working.length > 0 ? 'warning' : 'failed'
  const ofWorkers = checkWorkers(capacity, lacking)
  const ofProblems = await checkProblems(settings, [...capacity.machines, ...(machine ? [machine] : [])])
  if (!machine) return [...(ofWorkers.length > 0 ? ofWorkers : [NO_WORKER]), ...ofProblems]
  const lackingHere = 'only' in queues && !worksHere ? 'failed' : lacking
  return [
    ...checkMachine(machine, lackingHere, ofWorkers.length > 0 ? 'local language' : 'language'),
    ...ofWorkers,
    ...ofProblems,
  ]
}

async function examineMachine(settings: Settings, cacheDir: string): Promise<Machine> {
  const { known, offered } = loadCatalogue(settings)
  const grader = await openGrader({
    mode: settings.sandbox,
    cacheDir,
    searchPath: settings.searchPath,
    languages: known,
    resources: settings.judgeResources,
  })
  const languages = await pLimit(availableParallelism()).map(offered, ({ id }) => grader.examine(id))
  const { slots, memoryKb } = grader.resources
  return { sandbox: grader.sandbox, languages, slots, memory_kb: memoryKb }
}

const NO_WORKER: Check = {
  name: 'languages',
  status: 'warning',
  detail: 'No worker is known to be judging, and TOKIBA_QUEUES leaves the judge out here. Submissions wait for one',
}

function checkMachine(
  { sandbox, languages, slots, memory_kb }: Machine,
  lacking: Check['status'],
  languageLabel: string,
): Check[] {
  const check = (name: string, isOk: boolean, detail: string | null): Check => ({
    name,
    status: isOk ? 'ok' : lacking,
    detail: detail ?? '',
  })
  return [
    ...sandbox.checks.map(({ name, ok, detail }) => check(name, ok, detail)),
    check('sandbox', sandbox.backend !== null, sandbox.backend ?? 'none works here, so this machine cannot judge'),
    check('slots', true, `${slots} at once, in ${Math.floor(memory_kb / 1024)} MiB together`),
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
