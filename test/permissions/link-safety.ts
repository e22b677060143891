import { itemsAt, report, SAFETY, takeDownPath, takenDownLink } from '../harness/link-safety.ts'
import { shorten } from '../harness/links.ts'
import { ANYONE, BY_ROLE, LOGGED_IN, OWNER_ONLY } from './expected.ts'

const SECRET = 'what only some may read'
const body = { reason: SECRET }

const forAdmins = (status, arrange) => ({ expected: BY_ROLE(status), role: 'setter', ownerRole: 'admin', arrange })
const keyOf = async (person) => (await shorten(person)).short_key

async function reportPath({ server, owner, stranger }) {
  await report(server.guest, await keyOf(stranger), { note: SECRET })
  return `/admin/reports/${(await itemsAt(owner, '/admin/reports'))[0].id}`
}

async function notification({ server, owner }) {
  await takenDownLink(await server.signUp('root', 'admin'), owner)
  return (await itemsAt(owner, '/notifications'))[0]
}

const afterTakeDown = ({ owner, stranger }) => takenDownLink(owner, stranger, SECRET).then(() => ({ secret: SECRET }))
const HOST = `${SAFETY}/hosts/bad.example`

export const cases = {
  'GET /notifications': {
    expected: LOGGED_IN(200),
    arrange: async (people) => ({ secret: (await notification(people)).values.link }),
  },
  'GET /notifications/unread': {
    expected: LOGGED_IN(200),
    arrange: (people) => notification(people).then(() => ({ secret: '"count":1' })),
  },
  'POST /notifications/read': {
    expected: LOGGED_IN(204),
    arrange: async (people) => ({ body: { up_to: (await notification(people)).id } }),
  },
  'PATCH /notifications/{id}': {
    expected: OWNER_ONLY(204),
    arrange: async (people) => ({ path: `/notifications/${(await notification(people)).id}`, body: { is_read: true } }),
  },
  'GET /admin/reports': forAdmins(200, (people) => reportPath(people).then(() => ({ secret: SECRET }))),
  'POST /admin/reports/{id}/uphold': forAdmins(204, async (people) => ({
    path: `${await reportPath(people)}/uphold`,
    body,
  })),
  'POST /admin/reports/{id}/dismiss': forAdmins(204, async (people) => ({
    path: `${await reportPath(people)}/dismiss`,
  })),
  'GET /admin/audit': forAdmins(200, afterTakeDown),

  'GET /link-screening': { expected: ANYONE(200) },
  'POST /links/{short_key}/reports': {
    expected: ANYONE(204),
    arrange: async ({ owner }) => ({ path: `/links/${await keyOf(owner)}/reports`, body: { reason: 'spam' } }),
  },
  'GET /links/{short_key}/take-down': {
    expected: OWNER_ONLY(200),
    async arrange({ server, owner }) {
      const key = await takenDownLink(await server.signUp('root', 'admin'), owner, SECRET)
      return { path: `/links/${key}/take-down`, secret: SECRET }
    },
  },
  [`GET ${SAFETY}`]: forAdmins(200),
  [`POST ${SAFETY}/rescan`]: forAdmins(204),
  [`GET ${SAFETY}/links`]: forAdmins(200, afterTakeDown),
  [`PUT ${SAFETY}/links/{ref}/take-down`]: forAdmins(204, async ({ stranger }) => ({
    path: takeDownPath(await keyOf(stranger)),
    body,
  })),
  [`DELETE ${SAFETY}/links/{ref}/take-down`]: forAdmins(204, async ({ owner, stranger }) => ({
    path: takeDownPath(await takenDownLink(owner, stranger)),
  })),
  [`PUT ${SAFETY}/accounts/{id}/take-down`]: forAdmins(204, ({ stranger }) => ({
    path: `${SAFETY}/accounts/${stranger.id}/take-down`,
    body,
  })),
  [`DELETE ${SAFETY}/accounts/{id}/take-down`]: forAdmins(204, ({ stranger }) => ({
    path: `${SAFETY}/accounts/${stranger.id}/take-down`,
  })),
  [`GET ${SAFETY}/hosts`]: forAdmins(200, ({ owner }) => owner.put(HOST, body).then(() => ({ secret: SECRET }))),
  [`PUT ${SAFETY}/hosts/{host}`]: forAdmins(204, () => ({ path: HOST, body })),
  [`DELETE ${SAFETY}/hosts/{host}`]: forAdmins(204, ({ owner }) => owner.put(HOST, body).then(() => ({ path: HOST }))),
}
