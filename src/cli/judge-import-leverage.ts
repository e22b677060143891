import { resolve } from 'node:path'
import type { Command } from 'commander'
import type { LeverageReport } from '../modules/judge/index.ts'
import { StartupError } from '../platform/startup-error.ts'
import { printProgress, report, withApp } from './context.ts'
import { checkZone } from './time-zone.ts'

const SHOWN_PER_KIND = 10

interface Flags {
  testData: string
  timeZone: string
  passwordKey?: string
  dryRun?: boolean
}

export function judgeImportLeverageCommand(parent: Command): void {
  const command = parent
    .command('import-leverage')
    .description("copy Leverage's users, problems, submissions, contests and courses; run it again to resume")
    .argument('<url>', 'mysql://USER@HOST:PORT/DATABASE, with the password in it or in MYSQL_PWD')
    .requiredOption('--test-data <folder>', "Leverage's TEST_CASES_PATH, which holds p/1000/1.in and the like")
    .requiredOption('--time-zone <zone>', "the zone of the database's times, such as Asia/Shanghai", checkZone)
    .option('--password-key <key>', 'the key of the older passwords (default: PASSWORD_HMAC_KEY)')
    .option('--dry-run', 'read everything and report, but store nothing')
  command.action((url: string, { testData, timeZone, passwordKey, dryRun = false }: Flags) =>
    withApp(async ({ modules: { judge }, accounts }) => {
      if (!judge) throw new StartupError('The judge module is off. Add it to TOKIBA_MODULES.')
      const result = await judge.importLeverage(accounts.newcomers, {
        ...{ url, password: process.env.MYSQL_PWD, testData: resolve(testData), timeZone, isDryRun: dryRun },
        passwordKey: passwordKey ?? process.env.PASSWORD_HMAC_KEY,
        onProgress: progressPrinter(dryRun ? 'Checked' : 'Copied'),
      })
      printProgress('')
      report(command, result, describe(result))
    }),
  )
}

function progressPrinter(verb: string): (table: string, doneRows: number, allRows: number) => void {
  const steps = process.stderr.isTTY ? 1000 : 10
  let last = ''
  return (table, doneRows, allRows) => {
    const step = `${table} ${Math.floor((doneRows * steps) / allRows)}`
    if (step !== last) printProgress(`${verb} ${doneRows} of ${allRows} ${table}s`)
    last = step
  }
}

function describe({ is_dry_run, tables, remarks, tables_left, columns_left, assumptions }: LeverageReport): string[] {
  const line = (name: string, ...cells: (string | number)[]): string =>
    name.padEnd(18) + cells.map((cell) => String(cell).padStart(13)).join('')
  const section = (title: string, items: string[]): string[] =>
    items.length > 0 ? ['', `${title}:`, ...items.map((item) => `  ${item}`)] : []
  return [
    line('Table', 'In Leverage', 'Carried', 'By this run', 'Not carried'),
    ...tables.map(({ table, rows, carried, added }) => line(table, rows, carried, added, rows - carried)),
    ...remarks.flatMap(({ text, items }) =>
      section(`${text} (${items.length})`, [
        ...items.slice(0, SHOWN_PER_KIND),
        ...(items.length > SHOWN_PER_KIND ? [`and ${items.length - SHOWN_PER_KIND} more, which --json lists`] : []),
      ]),
    ),
    ...section(
      'Tables that are not carried',
      tables_left.map(({ table, rows }) => `${table} (${rows})`),
    ),
    ...section('Columns that are not carried', columns_left.length > 0 ? [columns_left.join(', ')] : []),
    ...section('Assumed', assumptions),
    '',
    is_dry_run
      ? 'This was a dry run: nothing was stored.'
      : 'The import is complete. The ranking fills in as the server works through its jobs.',
  ]
}
