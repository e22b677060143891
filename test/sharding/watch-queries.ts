import { PostgresQueryCompiler } from 'kysely'
import { afterAll, afterEach, expect } from 'vitest'
import { PLACEMENTS } from '../../src/app/sharding.ts'
import { findQueryFault } from './query-rules.ts'

/** Of the queries that this process has built for PostgreSQL during the current test. */
const queryFaults = new Set()

// Faults are collected and not thrown, since a job's retry or a fallback would hide them.
const { compileQuery } = PostgresQueryCompiler.prototype
PostgresQueryCompiler.prototype.compileQuery = function (query, ...rest) {
  const compiled = compileQuery.call(this, query, ...rest)
  const fault = findQueryFault(query, PLACEMENTS)
  if (fault) queryFaults.add(`${fault}: ${compiled.sql}`)
  return compiled
}

afterAll(() => {
  PostgresQueryCompiler.prototype.compileQuery = compileQuery
})

afterEach(() => {
  const faults = [...queryFaults]
  queryFaults.clear()
  expect(faults, 'queries that do not suit sharded tables (see docs/sharding.md)').toEqual([])
})
