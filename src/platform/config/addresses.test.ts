import { expect, test } from 'vitest'
import { addressError, PostgresAddress, splitHosts } from './addresses.ts'

test('a list of hosts is split at its hosts alone, and named without its password', () => {
  const address = 'postgres://ann:hunter,2@x@a:5432,[::1]:5433,c/db?options=-csearch_path%3Done,two'
  expect(PostgresAddress.parse(address)).toBe(address)
  expect(splitHosts(address)).toEqual(
    ['a:5432', '[::1]:5433', 'c'].map((host) => `postgres://ann:hunter,2@x@${host}/db?options=-csearch_path%3Done,two`),
  )
  expect(addressError('PostgreSQL', 'URL', address, new Error('hunter,2@x is wrong')).message).toBe(
    'Cannot use PostgreSQL at a:5432,[::1]:5433,c/db (URL): *** is wrong',
  )
})
