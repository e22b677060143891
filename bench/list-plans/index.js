import { stopAll } from '../harness/processes.js'
import { listsIn } from './lists.js'
import { startFilledSite } from './site.js'
import { survey } from './survey.js'

/** The rows of most tables at the usual size. Submissions, posts and links have ten times as many. */
const USUAL_ROWS = 1000
const LEAST_ROWS = 30
const GROWTH = 10
const PAGE_SIZE = 20
/** A page that needs this many times the rows in the larger site loads its list, whatever its plan. */
const ROWS_RATIO = 5

async function surveyAt(options, count, filtersOf) {
  const site = { ...(await startFilledSite(options, count)), pageSize: options.scale < 1 ? 2 : PAGE_SIZE }
  console.error(`asking a site of ${site.rowCount} rows`)
  const results = []
  for (const list of listsIn((await site.get('guest', '/openapi.json')).body)) {
    results.push({ ...(await survey(site, list, filtersOf(list))), isPaged: list.isPaged })
  }
  await stopAll()
  return { rowCount: site.rowCount, results }
}

function print({ name, gaps, findings, usualRows, rows, isPaged }) {
  for (const gap of gaps) console.error(`NOT COVERED  ${name}: ${gap}`)
  for (const { text, who, query, sql } of findings.filter((each) => each.isFault)) {
    console.error(`NO INDEX     ${name}${query}, as ${who}: ${text}\n               ${sql}`)
  }
  const remarks = new Set(findings.filter(({ isFault }) => !isFault).map(({ text }) => text))
  if (isPaged && rows > ROWS_RATIO * usualRows)
    remarks.add(`loads ${rows} rows for a page, and ${usualRows} at the usual size`)
  if (remarks.size > 0) console.error(`remark       ${name}: ${[...remarks].join('; ')}`)
}

export async function run(options) {
  const count = Math.max(LEAST_ROWS, 10 * Math.round((USUAL_ROWS * options.scale) / 10))
  // It serves only for comparison, and a trial of the benchmark needs none.
  const usual = count > LEAST_ROWS ? await surveyAt(options, count, () => []) : undefined
  const grown = await surveyAt(options, GROWTH * count, (list) => list.filters)
  const lists = grown.results.map((result, index) => ({ ...result, usualRows: usual?.results[index].rows }))
  for (const list of lists) print(list)

  const namesOf = (holds) => lists.filter(holds).map(({ name }) => name)
  const uncovered = namesOf(({ gaps }) => gaps.length > 0)
  const unindexed = namesOf(({ findings }) => findings.some(({ isFault }) => isFault))
  const goal = (failing, text) => ({
    isMet: failing.length === 0,
    text: `${lists.length - failing.length} of ${lists.length} lists ${text}; all${failing.map((name) => `\n            not ${name}`).join('')}`,
  })
  return {
    figures: { usualRows: usual?.rowCount, grownRows: grown.rowCount, uncovered, unindexed, lists },
    goals: [
      goal(uncovered, 'were covered'),
      goal(unindexed, `use an index in a site of ${grown.rowCount} rows, ${GROWTH} times the usual size`),
    ],
  }
}
