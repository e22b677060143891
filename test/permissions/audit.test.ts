import { expect } from 'vitest'
import { test } from '../harness/server.ts'
import { AREAS } from './cases.ts'

/** They change nothing. */
const EXEMPT = ['POST /admin/announcements/preview']

/** Privileged, though not for admins alone. Contests and courses have such tests of their own. */
const OF_SETTERS = [
  'POST /problems',
  'POST /problems/import',
  'DELETE /problems/{id}',
  'POST /rejudges',
  'POST /rejudges/{id}/cancel',
]

/** Their cases use an admin only to make the app's key. */
const isOfApps = (name) => name.includes(' /service/')

const isAdminsAlone = ({ expected, ownerRole }) => ownerRole === 'admin' && expected.stranger === 403

const DEEDS = Object.values(AREAS)
  .flatMap(({ cases }) => Object.entries(cases))
  .filter(([name]) => !name.startsWith('GET ') && !isOfApps(name) && !EXEMPT.includes(name))
  .map(([name, list]) => [name, [list].flat().find((each) => isAdminsAlone(each) || OF_SETTERS.includes(name))])
  .filter(([, found]) => found)

const LOCALES = import.meta.glob('../../web/**/locales/{en,ja}.ts', { eager: true })

function wordingOf(action, language) {
  const [module, key] = action.split('.')
  return Object.entries(LOCALES)
    .filter(([path]) => path.startsWith(`../../web/${module}/`))
    .map(([, texts]) => texts[language]?.audited?.[key])
    .find(Boolean)
}

test('every admin route that writes is tried below', async ({ server }) => {
  const { paths } = (await server.guest.get('/openapi.json')).body
  const writes = Object.entries(paths).flatMap(([path, operations]) =>
    Object.entries(operations)
      .filter(([method, operation]) => method !== 'get' && operation['x-access'] === 'admin')
      .map(([method]) => `${method.toUpperCase()} ${path}`),
  )
  const tried = [...DEEDS.map(([name]) => name), ...EXEMPT]
  expect(writes).toContain('PATCH /admin/site')
  expect([...writes, ...OF_SETTERS].filter((name) => !tried.includes(name))).toEqual([])
})

for (const [name, { expected, role = 'user', ownerRole = role, arrange }] of DEEDS) {
  test(`${name} is on the audit log, with its actor, in both languages`, async ({ server, skip }) => {
    const [method, template] = name.split(' ')
    const [stranger, owner] = [await server.signUp('stranger', role), await server.signUp('owner', ownerRole)]
    const {
      path = template,
      body,
      headers,
    } = (await arrange?.({ server, skip, guest: server.guest, stranger, owner })) ?? {}
    const entries = async () => (await server.app.site.audit.list({ actor: 'owner', limit: 100 })).items
    const earlier = (await entries()).map(({ id }) => id)

    const reply = await owner.request(method, path, typeof body === 'function' ? body('owner') : body, headers)
    expect(reply.status).toBe(expected.owner)
    const added = (await entries()).filter(({ id }) => !earlier.includes(id))
    expect(added).not.toEqual([])
    for (const { action, subject } of added) {
      expect(subject, action).not.toBe('')
      for (const language of ['en', 'ja']) expect(wordingOf(action, language), `${action} in ${language}`).toBeTruthy()
    }
  })
}
