import { BROWSER, follow, shorten } from '../harness/links.ts'
import { LOGGED_IN, OWNER_ONLY } from './expected.ts'

const REFERRER = 'known-to-the-owner.example'

const onClickedLink =
  (toPath) =>
  async ({ server, owner }) => {
    const { short_key } = await shorten(owner, { tags: ['mine'] })
    await follow(server, short_key, { ...BROWSER, referer: `https://${REFERRER}/` })
    await server.flushClicks()
    return { path: toPath(short_key), secret: REFERRER }
  }

const ofLink = (file) => ({ expected: OWNER_ONLY(200), arrange: onClickedLink((key) => `/stats/${key}/${file}`) })
const ofAccount = (path) => ({ expected: LOGGED_IN(200), arrange: onClickedLink(() => path) })

export const cases = {
  'GET /stats/{short_key}/report': ofLink('report'),
  'GET /stats/{short_key}/report.csv': ofLink('report.csv?by=referrer'),
  'GET /stats/{short_key}/clicks.csv': ofLink('clicks.csv'),
  'GET /link-stats': [ofAccount('/link-stats'), ofAccount('/link-stats?tag=mine')],
  'GET /link-stats.csv': ofAccount('/link-stats.csv?by=referrer'),
}
