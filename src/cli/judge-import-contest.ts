import { stat } from 'node:fs/promises'
import type { Command } from 'commander'
import type { ContestImport } from '../contracts/judge/contests/clics.ts'
import { StartupError } from '../platform/startup-error.ts'
import { printProgress, report, withApp } from './context.ts'

const RUNS_PER_REPORT = 5000

export function judgeImportContestCommand(parent: Command): void {
  const command = parent
    .command('import-contest')
    .description('import a past contest with its recorded verdicts')
    .argument('<feed>', 'a CLICS event feed, gzipped or not')
    .option('--unfinished', 'take a feed that stops before its contest ends')
  command.action(async (path: string, { unfinished = false }: { unfinished?: boolean }) => {
    const file = await stat(path).catch(() => undefined)
    if (!file?.isFile()) throw new StartupError(`${path} is not a file`)
    await withApp(async ({ modules: { judge } }) => {
      if (!judge) throw new StartupError('The judge module is off. Add it to TOKIBA_MODULES.')
      printProgress(`Importing ${path}`)
      const result = await judge.importContest(path, {
        isUnfinished: unfinished,
        onProgress: (stored, all) => stored % RUNS_PER_REPORT === 0 && printProgress(`Stored ${stored} of ${all} runs`),
      })
      printProgress('')
      report(command, result, describe(result))
    })
  })
}

function describe({ id, title, is_new, pending_count, skipped_count, ...counts }: ContestImport): string[] {
  return [
    `${is_new ? 'Imported' : 'Already there:'} ${title}, at /app/contests/${id}`,
    `  Teams: ${counts.entrant_count}. Problems: ${counts.problem_count}. Runs: ${counts.run_count}.`,
    ...(pending_count > 0 ? [`  Pending, since the feed has no verdict for them: ${pending_count}`] : []),
    ...(skipped_count > 0
      ? [`  Left out, as outside the contest's time or of a deleted team or problem: ${skipped_count}`]
      : []),
  ]
}
