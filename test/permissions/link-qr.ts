import { shorten } from '../harness/links.ts'
import { OWNER_ONLY } from './expected.ts'

export const cases = {
  'GET /links/{short_key}/qr': {
    expected: OWNER_ONLY(200),
    role: 'admin',
    arrange: async ({ owner }) => ({ path: `/links/${(await shorten(owner)).short_key}/qr`, secret: '<svg' }),
  },
}
