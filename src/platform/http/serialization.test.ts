import { expect, test } from 'vitest'
import { z } from 'zod'
import { compileSerializer } from './serialization.ts'

const Person = z.object({ id: z.string() })
const Reason = z.discriminatedUnion('kind', [z.object({ kind: z.literal('a') }), z.object({ kind: z.literal('b') })])
const schema = z.object({ items: z.array(z.object({ by: Person.nullable(), reason: Reason.optional() })) })
const serialize = compileSerializer({ schema, method: 'GET', url: '/x' })

test('an answer loses the fields that its schema does not declare, at every depth', () => {
  const item = { by: { id: 'a', hash: 'secret' }, reason: { kind: 'b', score: 1 }, row: {} }
  expect(serialize({ items: [item], total: 1 })).toBe('{"items":[{"by":{"id":"a"},"reason":{"kind":"b"}}]}')
})

test('an answer that breaks its schema is not sent', () => {
  expect(() => serialize({ items: [{ by: { id: 1 } }] })).toThrow("doesn't match the schema")
})
