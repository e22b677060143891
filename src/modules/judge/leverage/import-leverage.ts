import { StartupError } from '../../../platform/startup-error.ts'
import type { Newcomers } from '../../accounts/index.ts'
import type { JudgeContext } from '../context.ts'
import { carryContests } from './contests.ts'
import { carryCourses } from './courses.ts'
import type { LeverageOptions, Move } from './move.ts'
import { carryProblems } from './problems.ts'
import { type LeverageReport, startTally } from './report.ts'
import { openSource } from './source.ts'
import { findTerm, settleTerm } from './store.ts'
import { carrySubmissions } from './submissions.ts'
import { findTestFolder } from './tasks.ts'
import { carryUsers } from './users.ts'

/** A wrong path would bring every problem without its tests, for good. */
async function requireTestData(move: Move): Promise<void> {
  let example: string | undefined
  for await (const rows of move.source.slices('problem', 100)) {
    for (const row of rows) {
      if (await findTestFolder(move, row)) return
      example ??= `${row.prefix}/${row.logicId}`
    }
  }
  if (example)
    throw new StartupError(`${move.testData} holds no problem's tests. It should have folders such as ${example}`)
}

/** Ids follow from Leverage's numbers and times, so another database or zone would be mistaken for what is here. */
async function requireSameTerms({ judge, source, timeZone, isDryRun }: Move): Promise<void> {
  const { value: [first] = [] } = await source.slices('user', 1).next()
  if (!first) throw new StartupError("Leverage's database has no users, so there is nothing to import")
  const origin = `${first.id} ${first.createdAt}`
  if (!isDryRun) {
    await judge.db.transaction(async (tx) => {
      await settleTerm(tx, 'origin', origin)
      await settleTerm(tx, 'time zone', timeZone)
    })
  }
  if (((await findTerm(judge.db.primary, 'origin')) ?? origin) !== origin) {
    throw new StartupError('Another Leverage database was imported here: its first user differs. A site takes only one')
  }
  const zone = (await findTerm(judge.db.primary, 'time zone')) ?? timeZone
  if (zone !== timeZone) throw new StartupError(`The import began with --time-zone ${zone}, and must go on with it`)
}

/** Safe to kill and to repeat: it adds only what has not arrived yet. */
export async function importLeverage(
  judge: JudgeContext,
  newcomers: Newcomers,
  options: LeverageOptions,
): Promise<LeverageReport> {
  const source = await openSource(options.url, options.password)
  try {
    const tally = await startTally(source, options.isDryRun, options.timeZone)
    const move: Move = { ...options, judge, source, tally }
    await requireTestData(move)
    await requireSameTerms(move)
    const people = await carryUsers(move, newcomers)
    const problems = await carryProblems(move, people)
    const contests = await carryContests(move, people, problems)
    const courses = await carryCourses(move, people, problems)
    await carrySubmissions(move, { people, problems, contests, courses })
    const report = tally.finish()
    if (!options.isDryRun) {
      const name = new URL(options.url).pathname.slice(1)
      await judge.db.transaction((tx) => judge.audit.record(tx, undefined, 'judge.leverage-import', name))
    }
    return report
  } finally {
    source.close()
  }
}
