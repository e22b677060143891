import type { Command } from 'commander'
import type { ImportResult } from '../contracts/judge/problems.ts'
import { isChosen } from '../platform/config/queue-choice.ts'
import { StartupError } from '../platform/startup-error.ts'
import { recordCommand } from './audit.ts'
import { printProgress, report, stopSignal, withApp } from './context.ts'
import { solutionProgressPrinter, withGrader } from './judging.ts'

export function judgeImportCommand(parent: Command): void {
  const command = parent
    .command('import')
    .description('import the problems of a package')
    .argument('<path>', 'a folder, a zip or an FPS XML file')
    .option('--hidden', 'show them to admins only')
  command.action((path: string, { hidden = false }: { hidden?: boolean }) =>
    withApp(async (app) => {
      const { judge } = app.modules
      const { settings } = app.platform
      if (!judge) throw new StartupError('The judge module is off. Add it to TOKIBA_MODULES.')
      printProgress(`Importing ${path}`)
      const { inferTimeLimit } = await import('../modules/judge/index.ts')
      const signal = stopSignal()
      const time: Parameters<typeof judge.importPackage>[2] = (problem) =>
        withGrader(settings, signal, async (grader) =>
          // QuickJS is many times slower than what judges once there is a sandbox, and the limit would outlast it.
          grader.sandbox.backend === 'portable'
            ? undefined
            : inferTimeLimit({ grader, signal, onProgress: solutionProgressPrinter('Timing') }, problem),
        )
      // A machine that leaves the judge out runs nobody's code, so a worker times the solutions instead.
      const mayRunCode = isChosen(settings.queues, 'judge')
      const result = await judge.importPackage(path, hidden ? 'hidden' : 'public', mayRunCode ? time : undefined)
      for (const { is_new, title } of result.problems)
        if (is_new) await recordCommand(app, 'judge.problem-import', title)
      printProgress('')
      report(command, result, result.problems.flatMap(describe))
    }),
  )
}

function describe({ slug, title, visibility, is_new, notes }: ImportResult['problems'][number]): string[] {
  return [
    `${is_new ? 'Imported' : 'Already there:'} ${title} (${visibility}), at /app/problems/${slug}`,
    ...notes.map((note) => `  ${note}`),
  ]
}
