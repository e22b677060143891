import { AsyncLocalStorage } from 'node:async_hooks'
import { subscribe } from 'node:diagnostics_channel'
import { DefaultQueryExecutor } from 'kysely'

const ofRequest = new AsyncLocalStorage()
let wanted

// Jobs and timers also query, so a query counts only if a request led to it.
subscribe('http.server.request.start', () => ofRequest.enterWith(wanted))

// The compiler would miss a prepared query, which it sees once and without its values.
const { executeQuery } = DefaultQueryExecutor.prototype
DefaultQueryExecutor.prototype.executeQuery = async function (query, ...rest) {
  const queries = ofRequest.getStore()
  const result = await executeQuery.call(this, query, ...rest)
  const isRead = query.query.kind === 'SelectQueryNode' || /^\s*select/i.test(query.sql)
  if (isRead) queries?.push({ ...query, executor: this, rows: result.rows.length })
  return result
}

/** What a request to a server in this process answers, and the reads that it made. One request at a time. */
export async function watched(request) {
  wanted = []
  const answer = await request()
  return { ...answer, queries: [...wanted] }
}
