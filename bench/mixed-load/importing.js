import { randomBytes } from 'node:crypto'
import { buffer } from 'node:stream/consumers'
import { streamZip } from '../../dist/platform/zip-stream.js'
import { until } from './until.js'

const POLL_MS = 100
const TEST_BYTES = 100_000

export const targetOf = (key) => `https://example.org/articles/${key}?utm_source=bench`

/** Imports `count` new links, named `PREFIX-NUMBER`, from a CSV file. */
export async function importLinks({ api, upload }, prefix, count, advance = () => {}) {
  const keys = Array.from({ length: count }, (_, number) => `${prefix}-${number}`)
  const rows = keys.map((key) => `${key},${targetOf(key)},An article\n`)
  const { id } = await upload('/link-imports?name=links.csv', `short link,url,title\n${rows.join('')}`)
  advance()
  await api('POST', `/link-imports/${id}/start`, {})
  let reached = 0
  const { state, counts } = await until('an import of links', POLL_MS, async () => {
    const current = await api('GET', `/link-imports/${id}`)
    if (current.progress > reached) advance()
    reached = current.progress
    return current.state !== 'running' && current
  })
  if (state !== 'done' || counts.imported !== count) {
    throw new Error(`An import of ${count} links is ${state}, with ${JSON.stringify(counts)}`)
  }
  const { original_url } = await api('GET', `/links/${keys.at(-1)}`)
  if (original_url !== targetOf(keys.at(-1))) throw new Error(`An imported link leads to ${original_url}`)
}

export function importingLinks(site, rows) {
  return (turn, { advance }) => importLinks(site, `import${turn}`, rows, advance)
}

async function zipPackage(tests) {
  const files = {
    'problem.yaml': 'problem_format_version: 2025-09\nname: Imported\nlimits:\n  time_limit: 1\n',
    'statement/problem.en.md': 'Print the number of the test.\n',
  }
  for (let number = 0; number < tests; number++) {
    const path = `data/${number === 0 ? 'sample' : 'secret'}/${number}`
    const numbers = new Uint32Array(randomBytes(4 * Math.ceil(TEST_BYTES / 11)).buffer)
    Object.assign(files, { [`${path}.in`]: `${numbers.join(' ')}\n`, [`${path}.ans`]: `${number}\n` })
  }
  const entries = Object.entries(files).map(([path, text]) => ({ path, open: async () => text }))
  return new Blob([await buffer(await streamZip(entries))])
}

/** One zip serves every turn, since making it costs as much as importing it. Deleting its problem makes it new again. */
export async function importingPackages({ api, upload }, tests) {
  const zip = await zipPackage(tests)
  return async () => {
    const form = new FormData()
    form.set('file', zip, 'imported.zip')
    const [{ id, is_new }] = (await upload('/problems/import', form)).problems
    const { test_count } = await api('GET', `/problems/${id}`)
    if (!is_new || test_count !== tests)
      throw new Error(`A package of ${tests} tests gave ${is_new ? test_count : 'none'}`)
    await api('DELETE', `/problems/${id}`)
  }
}
