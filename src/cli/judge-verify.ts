import type { Command } from 'commander'
import type { SolutionReport } from '../modules/judge/index.ts'
import { loadSettings, printNote, printProgress, report, stopSignal } from './context.ts'
import { settleTimeLimit, solutionProgressPrinter, timeLimitOption, withGrader } from './judging.ts'

type Row = SolutionReport & { problem: string }

export function judgeVerifyCommand(parent: Command): void {
  const command = parent
    .command('verify')
    .description("judge a package's own solutions against what it expects of them, with no server")
    .argument('<package>', 'a folder or a zip')
    .addOption(timeLimitOption())
  command.action(async (packagePath: string, options: { timeLimit?: number }) => {
    const settings = loadSettings()
    const { openPackage, verifySolutions } = await import('../modules/judge/index.ts')
    const { problems, close } = await openPackage(packagePath)
    const signal = stopSignal()
    const rows: Row[] = []
    await withGrader(settings, signal, async (grader) => {
      for (const problem of problems) {
        printProgress('')
        if (problems.length > 1) printNote(`${problem.slug}:`)
        for (const note of problem.notes) printNote(note)
        const task = await settleTimeLimit({ grader, signal }, problem, options.timeLimit)
        const onProgress = solutionProgressPrinter('Judging')
        const reports = await verifySolutions({ grader, signal, onProgress }, { ...problem, task })
        rows.push(...reports.map((each) => ({ ...each, problem: problem.slug })))
      }
    }).finally(close)
    report(command, { solutions: rows.map(toJson) }, toLines(rows, problems.length > 1))
    if (rows.some(({ outcome }) => outcome === 'mismatch')) process.exitCode = 1
  })
}

function toJson({ problem, path, expected, outcome, reason, grading }: Row): object {
  const { verdict = null, score = null, timeMs = null, compileOutput = null } = grading ?? {}
  return { path, expected, verdict, outcome, reason, score, time_ms: timeMs, compile_output: compileOutput, problem }
}

function toLines(rows: Row[], namesProblems: boolean): string[] {
  if (rows.length === 0) return ['The package has no solutions to judge.']
  const table = [
    ['Solution', 'Expected', 'Verdict', 'Score', 'Time', 'Outcome'],
    ...rows.map(({ problem, path, expected, outcome, reason, grading }) => [
      namesProblems ? `${problem}: ${path}` : path,
      expected,
      ...(grading ? [grading.verdict, String(grading.score), `${grading.timeMs} ms`] : ['-', '-', '-']),
      reason ? `${outcome}: ${reason}` : outcome,
    ]),
  ]
  const width = (column: number): number => Math.max(...table.map((cells) => cells[column]?.length ?? 0))
  const count = (outcome: Row['outcome']): number => rows.filter((row) => row.outcome === outcome).length
  const compilerOutputs = rows.flatMap(({ path, outcome, grading }) =>
    outcome === 'mismatch' && grading?.verdict === 'CE' ? [`${path}:`, grading.compileOutput.trimEnd(), ''] : [],
  )
  return [
    ...compilerOutputs,
    ...table.map((cells) =>
      cells
        .map((cell, column) => cell.padEnd(width(column)))
        .join('  ')
        .trimEnd(),
    ),
    '',
    `${count('match')} matched, ${count('mismatch')} mismatched, ${count('skipped')} skipped`,
  ]
}
