import { expect, test } from 'vitest'
import { findBreaks } from './api-breaks.ts'

const json = (schema) => ({ content: { 'application/json': { schema } } })
const object = (properties, required = []) => ({ type: 'object', properties, required })

/** The breaks that `change` makes in a small document. */
function breaksOf(change) {
  const make = () => {
    const input = object({
      text: { type: 'string', minLength: 1, maxLength: 100 },
      kind: { type: 'string', enum: ['a', 'b'], default: 'a' },
      tags: { type: 'array', items: { type: 'string' } },
      until: { anyOf: [{ type: 'number' }, { type: 'null' }] },
    })
    const output = object(
      {
        id: { type: 'string' },
        at: { type: 'string', format: 'date-time' },
        state: { type: 'string', enum: ['open', 'done'] },
        counts: { type: 'object', additionalProperties: { type: 'integer' } },
        card: { oneOf: [object({ is: { const: 'x' }, x: { type: 'string' } }), object({ is: { const: 'y' } })] },
        replies: { type: 'array', items: { $ref: '#/components/schemas/Post' } },
      },
      ['id'],
    )
    const route = {
      'x-access': 'user',
      security: [{ accessToken: [] }, { apiKey: [] }],
      parameters: [
        { in: 'path', name: 'id', required: true, schema: { type: 'string' } },
        { in: 'query', name: 'limit', schema: { type: 'integer', maximum: 100 } },
      ],
      requestBody: json(input),
      responses: { 200: json({ $ref: '#/components/schemas/Post' }) },
    }
    const securitySchemes = { apiKey: { type: 'apiKey', in: 'header', name: 'X-API-Key' } }
    const document = {
      servers: [{ url: '/api/v1' }],
      components: { schemas: { Post: output }, securitySchemes },
      paths: { '/posts/{id}': { put: route } },
    }
    return { document, route, input, output, sent: input.properties, given: output.properties }
  }
  const after = make()
  change(after)
  return findBreaks(make().document, after.document).map((line) => line.replace('PUT /posts/{id} ', ''))
}

const set = Object.assign

test.for([
  ['is gone', ({ document }) => delete document.paths['/posts/{id}']],
  ['is gone', ({ document, route }) => set(document.paths, { '/posts/{id}': { post: route } })],
  ['the API has another prefix', ({ document }) => set(document.servers[0], { url: '/api/v2' })],
  [
    'apiKey: apiKey header X-API-Key is gone',
    ({ document }) => set(document.components.securitySchemes.apiKey, { name: 'K' }),
  ],
  ['no longer admits apiKey', ({ route }) => route.security.pop()],
  ['access went from user to admin', ({ route }) => set(route, { 'x-access': 'admin' })],
  ['query limit is gone', ({ route }) => route.parameters.pop()],
  ['query limit is now required', ({ route }) => set(route.parameters[1], { required: true })],
  ['query q is now required', ({ route }) => route.parameters.push({ in: 'query', name: 'q', required: true })],
  ['query limit has a lower maximum', ({ route }) => set(route.parameters[1].schema, { maximum: 50 })],
  ['body is now required', ({ route }) => set(route.requestBody, { required: true })],
  ['body is no longer application/json', ({ route }) => set(route.requestBody, { content: { 'text/csv': {} } })],
  ['body now requires text', ({ input }) => input.required.push('text')],
  ['body refuses unknown fields', ({ input }) => set(input, { additionalProperties: false })],
  ['body.text is gone', ({ sent }) => delete sent.text],
  ['body.text has a higher minLength', ({ sent }) => set(sent.text, { minLength: 2 })],
  ['body.text has another pattern', ({ sent }) => set(sent.text, { pattern: '^a' })],
  ['body.text is limited to a list of values', ({ sent }) => set(sent.text, { enum: ['a'] })],
  ['body.kind no longer takes "b"', ({ sent }) => sent.kind.enum.pop()],
  ['body.kind has another default', ({ sent }) => set(sent.kind, { default: 'b' })],
  ['body.tags has a lower maxItems', ({ sent }) => set(sent.tags, { maxItems: 5 })],
  ['body.tags[] no longer takes string', ({ sent }) => set(sent.tags.items, { type: 'integer' })],
  ['body.until no longer takes null', ({ sent }) => sent.until.anyOf.pop()],
  ['body.until no longer takes number', ({ sent }) => set(sent.until.anyOf[0], { type: 'integer' })],
  ['answer 200 is gone', ({ route }) => set(route, { responses: { 201: route.responses[200] } })],
  ['answer 200 is no longer application/json', ({ route }) => set(route.responses, { 200: {} })],
  ['answer 200.id is gone', ({ given }) => delete given.id],
  ['answer 200 may lack id', ({ output }) => output.required.pop()],
  ['answer 200.id may now be integer', ({ given }) => set(given.id, { type: 'integer' })],
  ['answer 200.id may now be null', ({ given }) => set(given.id, { type: ['string', 'null'] })],
  ['answer 200.at has another format', ({ given }) => set(given.at, { format: 'date' })],
  ['answer 200.state no longer gives "done"', ({ given }) => set(given.state, { enum: ['open', 'closed'] })],
  ['answer 200.counts.* may now be number', ({ given }) => set(given.counts.additionalProperties, { type: 'number' })],
  ['answer 200.card.x is gone', ({ given }) => delete given.card.oneOf[0].properties.x],
])('a break is found: %s', ([line, change]) => {
  expect(breaksOf(change)).toEqual([line])
})

test('additions and looser rules are no break', () => {
  const breaks = breaksOf(({ document, route, output, sent, given }) => {
    document.paths = { '/posts/{post_id}': { put: route, get: route } }
    route.parameters[0].name = 'post_id'
    route.parameters.push({ in: 'query', name: 'q' })
    set(route, { 'x-access': 'public', security: [{}] })
    set(sent, { more: { type: 'string' }, text: { type: ['string', 'null'], maxLength: 200 } })
    sent.kind.enum.push('c')
    set(given, { more: { type: 'string' } })
    given.state.enum.push('held')
    given.card.oneOf.unshift(object({ is: { const: 'z' } }))
    output.required.push('at', 'more')
  })
  expect(breaks).toEqual([])
})
