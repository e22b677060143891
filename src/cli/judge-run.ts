import { readFile, stat } from 'node:fs/promises'
import type { Command } from 'commander'
import type { Grading, Progress } from '../modules/judge/index.ts'
import { StartupError } from '../platform/startup-error.ts'
import { loadSettings, printNote, printProgress, report, stopSignal } from './context.ts'
import { settleTimeLimit, timeLimitOption, withGrader } from './judging.ts'

const MAX_SOURCE_FILE_BYTES = 1024 * 1024

interface Options {
  language?: string
  timeLimit?: number
}

export function judgeRunCommand(parent: Command): void {
  const command = parent
    .command('run')
    .description('judge one source file against a package, with no server')
    .argument('<package>', 'a folder, a zip or an FPS XML file')
    .argument('<source>', 'the program to judge')
    .option('--language <id>', "its language, if the file's extension does not tell")
    .addOption(timeLimitOption())
  command.action(async (packagePath: string, sourcePath: string, options: Options) => {
    const settings = loadSettings()
    const { languageOfFile, loadCatalogue, openPackage } = await import('../modules/judge/index.ts')
    const source = await readSource(sourcePath)
    const { known: languages } = loadCatalogue(settings)
    const languageId =
      options.language ??
      languageOfFile(sourcePath, languages) ??
      command.error('error: the extension names no known language. Give --language')
    const ids = languages.map(({ id }) => id)
    if (!ids.includes(languageId)) command.error(`error: --language must be one of ${ids.join(', ')}`)

    const opened = await openPackage(packagePath)
    const signal = stopSignal()
    try {
      const [problem, ...others] = opened.problems
      if (!problem || others.length > 0) {
        throw new StartupError(`${packagePath} holds ${opened.problems.length} problems. Name one of them`)
      }
      for (const note of problem.notes) printNote(note)
      const grading = await withGrader(settings, signal, async (grader) => {
        const { name, available, reason } = await grader.examine(languageId)
        if (!available) throw new StartupError(`${name} cannot be judged here. ${reason}`)
        const task = await settleTimeLimit({ grader, signal }, problem, options.timeLimit)
        return grader.grade({ task, languageId, source, signal, onProgress: progressPrinter() })
      })
      report(command, toJson(grading, languageId), toLines(grading))
    } finally {
      await opened.close()
    }
  })
}

async function readSource(path: string): Promise<Buffer> {
  try {
    const status = await stat(path)
    if (!status.isFile()) throw new Error('it is not a file')
    if (status.size > MAX_SOURCE_FILE_BYTES) throw new Error(`it has more than ${MAX_SOURCE_FILE_BYTES} bytes`)
    return await readFile(path)
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException
    throw new StartupError(`${path} cannot be judged: ${code === 'ENOENT' ? 'there is no such file' : message}`)
  }
}

/** A terminal gets every test. A log gets a line for each stage. */
function progressPrinter(): (progress: Progress) => void {
  return (progress) => {
    if (progress.status === 'compiling') printProgress('Compiling')
    else if (process.stderr.isTTY) printProgress(`Running test ${progress.testsDone + 1} of ${progress.testsTotal}`)
    else if (progress.testsDone === 0) printProgress(`Running up to ${progress.testsTotal} tests`)
  }
}

function toJson(grading: Grading, language: string): object {
  return {
    verdict: grading.verdict,
    score: grading.score,
    max_score: grading.maxScore,
    time_ms: grading.timeMs,
    memory_kb: grading.memoryKb,
    language,
    backend: grading.backend,
    compile_output: grading.compileOutput,
    fault: grading.fault,
    groups: grading.groups.map(({ maxScore, ...group }) => ({ ...group, max_score: maxScore })),
    tests: grading.tests.map((test) => ({
      name: test.name,
      is_sample: test.isSample,
      verdict: test.verdict,
      time_ms: test.timeMs,
      memory_kb: test.memoryKb,
      reason: test.reason,
      message: test.message,
      checker_message: test.checkerMessage || null,
      stdout: test.isSample ? test.stdout : null,
      stderr: test.isSample ? test.stderr : null,
    })),
  }
}

function groupLines({ groups }: Grading): string[] {
  const lines = groups.map(({ name, depth, verdict, score, maxScore }) => {
    const points = maxScore === null ? score : `${score} of ${maxScore}`
    return `${'  '.repeat(depth)}Group ${name}: ${verdict ?? 'not run'}, ${points}`
  })
  return lines.length > 0 ? [...lines, ''] : []
}

function toLines(grading: Grading): string[] {
  const { verdict, maxScore, timeMs, memoryKb, backend, compileOutput, tests } = grading
  const score = maxScore === null || maxScore === 100 ? grading.score : `${grading.score} of ${maxScore}`
  const fault = grading.fault ? [grading.fault, ''] : []
  const mebibytes = (kb: number): string => `${(kb / 1024).toFixed(1)} MiB`
  const nameWidth = Math.max(4, ...tests.map((test) => test.name.length))
  const row = (name: string, result: string, time: string, memory: string, message = ''): string =>
    `${name.padEnd(nameWidth)}  ${result.padEnd(7)}  ${time.padStart(8)}  ${memory.padStart(10)}  ${message}`.trimEnd()
  const compiler = compileOutput.trim() ? [compileOutput.trimEnd(), ''] : []
  if (tests.length === 0) return [...compiler, ...fault, `${verdict}, score ${score} (${backend})`]
  const failed = tests.find((test) => test.verdict !== 'AC')
  return [
    ...compiler,
    row('Test', 'Verdict', 'Time', 'Memory'),
    ...tests.map((test) => row(test.name, test.verdict, `${test.timeMs} ms`, mebibytes(test.memoryKb), test.message)),
    '',
    ...(failed?.stderr.trim() ? ['Standard error:', failed.stderr.trimEnd(), ''] : []),
    ...(failed?.checkerMessage ? [`The checker on ${failed.name}:`, failed.checkerMessage, ''] : []),
    ...groupLines(grading),
    ...fault,
    `${verdict}, score ${score}, ${timeMs} ms, ${mebibytes(memoryKb)} (${backend})`,
  ]
}
