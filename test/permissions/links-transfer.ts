import { expectStatus } from '../harness/client.ts'
import { importLinks, upload } from '../harness/imports.ts'
import { LOGGED_IN, OWNER_ONLY } from './expected.ts'

const SECRET = 'only-the-owner-knows'
const FILE = [{ url: `https://example.org/${SECRET}` }]

const ofDraft = (suffix, more) => async (people) => {
  const { id } = expectStatus(await upload(people.server, people.owner, FILE, SECRET), 201)
  return { path: `/link-imports/${id}${suffix}`, ...more }
}

const ofDone = (suffix, more) => async (people) => {
  const { id } = await importLinks(people.server, people.owner, FILE)
  return { path: `/link-imports/${id}${suffix}`, ...more }
}

const secret = SECRET

export const cases = {
  'POST /link-imports': { expected: LOGGED_IN(201), arrange: () => ({ body: FILE }) },
  'GET /link-imports': { expected: LOGGED_IN(200), arrange: ofDraft('', { path: '/link-imports', secret }) },
  'GET /link-imports/{id}': { expected: OWNER_ONLY(200), role: 'admin', arrange: ofDraft('', { secret }) },
  'DELETE /link-imports/{id}': { expected: OWNER_ONLY(204), arrange: ofDraft('') },
  'POST /link-imports/{id}/preview': { expected: OWNER_ONLY(200), arrange: ofDraft('/preview', { body: {}, secret }) },
  'POST /link-imports/{id}/start': { expected: OWNER_ONLY(200), arrange: ofDraft('/start', { body: {} }) },
  'POST /link-imports/{id}/undo': { expected: OWNER_ONLY(200), arrange: ofDone('/undo') },
  'GET /link-imports/{id}/rows': { expected: OWNER_ONLY(200), arrange: ofDone('/rows', { secret }) },
  'GET /link-imports/{id}/report.csv': { expected: OWNER_ONLY(200), arrange: ofDone('/report.csv', { secret }) },
  'GET /link-export': { expected: LOGGED_IN(200), arrange: ofDone('', { path: '/link-export', secret }) },
}
