import { InvalidArgumentError, Option } from 'commander'
import type { Control, Grader, PackagedProblem, SolutionProgress, Task } from '../modules/judge/index.ts'
import type { Settings } from '../platform/config/settings.ts'
import { StartupError } from '../platform/startup-error.ts'
import { printNote, printProgress } from './context.ts'

/** Runs `work` with this machine's grader, for a command that judges with no server. */
export async function withGrader<Result>(
  settings: Settings,
  signal: AbortSignal,
  work: (grader: Grader) => Promise<Result>,
): Promise<Result> {
  const { loadCatalogue, openGrader, SandboxError } = await import('../modules/judge/index.ts')
  const { withGraderCache } = await import('./grader-cache.ts')
  const { sandbox: mode, searchPath, judgeResources: resources } = settings
  const { known: languages } = loadCatalogue(settings)
  try {
    return await withGraderCache(settings, async (cacheDir) => {
      printProgress('Checking the sandbox')
      return work(await openGrader({ mode, cacheDir, searchPath, languages, resources, signal }))
    })
  } catch (error) {
    if (signal.aborted) throw new StartupError('Interrupted')
    throw error instanceof SandboxError ? new StartupError(`The judge failed: ${error.message}`) : error
  } finally {
    printProgress('')
  }
}

/** Its value is in milliseconds. */
export function timeLimitOption(): Option {
  return new Option('--time-limit <seconds>', "in place of the package's, or of timing its solutions").argParser(
    (text) => {
      const seconds = Number(text)
      if (!(seconds >= 0.001 && seconds <= 300)) throw new InvalidArgumentError('Give seconds, from 0.001 to 300.')
      return Math.round(seconds * 1000)
    },
  )
}

/** The task with the time limit that was asked for, or else the one that the package stores or its solutions give. */
export async function settleTimeLimit(
  control: Control,
  problem: PackagedProblem,
  askedMs: number | undefined,
): Promise<Task> {
  const { inferTimeLimit, withTimeLimit } = await import('../modules/judge/index.ts')
  const { task, timing } = problem
  if (askedMs !== undefined || !timing) return withTimeLimit(task, askedMs)
  const onProgress = solutionProgressPrinter('Timing')
  const { timeLimitMs, note } = await inferTimeLimit({ ...control, onProgress }, { ...problem, timing })
  printProgress('')
  printNote(note)
  return withTimeLimit(task, timeLimitMs)
}

/** A terminal gets every test. A log gets a line for each solution. */
export function solutionProgressPrinter(verb: string): (progress: SolutionProgress) => void {
  let shown: string | undefined
  return ({ path, solutionsDone, solutionsTotal, step }) => {
    const line = `${verb} ${solutionsDone + 1} of ${solutionsTotal}: ${path}`
    const detail = step.status === 'compiling' ? 'compiling' : `test ${step.testsDone + 1} of ${step.testsTotal}`
    if (process.stderr.isTTY) printProgress(`${line}, ${detail}`)
    else if (line !== shown) printProgress(line)
    shown = line
  }
}
