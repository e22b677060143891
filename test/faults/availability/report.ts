import { refusedReads } from './checks/coverage.ts'
import { clickAccounts, redirectsToOlderKeys, visitsAfterWithdrawal } from './checks/redirects.ts'
import { acknowledged, entriesOf, hasFailed, isRedirected, requestsOf } from './history.ts'

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0)
const slowest = (requests) => Math.round(requests.reduce((most, { start, end }) => Math.max(most, end - start), 0))

function tableOf(rows) {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => String(row[column]).length)))
  const pad = (cell, column) => String(cell)[column === 0 ? 'padEnd' : 'padStart'](widths[column])
  return rows.map((row) => row.map(pad).join('  '))
}

/** What a run did, in counts. A request stands under the fault in which it ended. */
export function report(history, state) {
  const redirects = entriesOf(history, 'redirect')
  const others = requestsOf(history).filter(({ method, path }) => method !== 'GET' || path.startsWith('/api/'))
  const kinds = [
    redirects,
    others.filter(({ method }) => method === 'GET'),
    others.filter(({ method }) => method !== 'GET'),
  ]
  const rows = entriesOf(history, 'fault').map(({ name, start, end }) => {
    const during = kinds.map((requests) => requests.filter((request) => start <= request.end && request.end < end))
    const counts = during.flatMap((requests) => [requests.length, requests.filter(hasFailed).length])
    return [name, ((end - start) / 1000).toFixed(1), ...counts, slowest(during[0])]
  })
  const head = ['fault', 's', 'redirects', 'failed', 'reads', 'failed', 'writes', 'failed', 'slowest redirect, ms']
  const older = redirectsToOlderKeys(history)
  const accounts = clickAccounts(history, state)
  const total = (field) => sum(accounts.map((account) => account[field]))
  const made = (op) => acknowledged(history, op).length
  const leftOut = Object.entries(state.leftOut).filter(([, count]) => count > 0)
  return [
    ...tableOf([head, ...rows]),
    `Redirects to keys made before the fault: ${older.filter(isRedirected).length} of ${older.length} succeeded`,
    `Clicks: ${total('counted')} counted of ${total('redirected')}; ${total('mayLose')} fell in a killed process's last second`,
    `Acknowledged: ${made('shorten')} links, ${made('post')} posts, ${made('submit')} submissions`,
    `Asked for: ${refusedReads(history).length} hidden posts, ${visitsAfterWithdrawal(history).length} withdrawn links`,
    `Turns left out while too many were under way: ${leftOut.map((entry) => entry.join(' ')).join(', ') || 'none'}`,
  ].join('\n')
}
