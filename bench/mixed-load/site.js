import { idOf, seedFeed } from '../feed/seed.js'
import { logIn } from '../feed/site.js'
import { install } from '../harness/installation.js'
import { createProblem, requireLanguage, sumTests } from '../harness/judging.js'
import { importLinks } from './importing.js'

const PEOPLE = 1000
const FOLLOWERS_EACH = 200
const LINKS = 10_000
const TESTS = 50
/** Well within an access token's life. */
const TOKEN_RENEWAL_MS = 5 * 60_000
const REQUEST_LIMIT_MS = 120_000

/** Everyone has posted, reads the feed, and is followed by the next `followers` people. */
function feedOf({ people, followers }) {
  const everyone = [...Array(people).keys()]
  const graph = everyone.map((user) =>
    Int32Array.from({ length: followers }, (_, step) => (user + people - 1 - step) % people),
  )
  return { graph, authors: people, readers: everyone, active: everyone }
}

/** `person(number)` gives their `{id, name, headers(), api(method, path, body)}`. Numbers wrap around. */
function peopleOf({ secret }, request, count) {
  const people = Array.from({ length: count }, (_, number) => {
    let [tokens, signedAt] = [undefined, -TOKEN_RENEWAL_MS]
    async function headers() {
      if (performance.now() - signedAt >= TOKEN_RENEWAL_MS) {
        tokens = logIn(secret, [number])
        signedAt = performance.now()
      }
      return { authorization: `Bearer ${(await tokens).get(number)}` }
    }
    async function api(method, path, body) {
      const typed = body === undefined ? {} : { 'content-type': 'application/json' }
      return request(method, path, { ...(await headers()), ...typed }, JSON.stringify(body))
    }
    return { id: idOf(number), name: `u${String(number).padStart(7, '0')}`, headers, api }
  })
  return (number) => people[number % count]
}

/** One server with all three modules, people who follow each other, a problem, and links named `visited-NUMBER`. */
export async function startMixedSite(options) {
  const sized = (full, least) => Math.max(least, Math.round(full * options.scale))
  const sizes = { people: sized(PEOPLE, 20), followers: sized(FOLLOWERS_EACH, 5), links: sized(LINKS, 100) }
  // One C++ submission costs more than the rest of a trial of the benchmark.
  const language = options.scale < 0.1 ? 'c' : 'cpp'
  // With `auto`, a busy server may leave posts to be pulled, and so do less.
  const settings = { TOKIBA_RATE_LIMITS: 'off', TOKIBA_FEED_DELIVERY: 'push', TOKIBA_LANGUAGES: language }
  const installation = await install(options, settings, { seed: (made) => seedFeed(made, feedOf(sizes)) })
  const server = await installation.serve()
  const origin = `http://127.0.0.1:${server.port}`
  const adminHeaders = { 'x-api-key': installation.admin.apiKey }

  async function request(method, path, headers, body) {
    const signal = AbortSignal.timeout(REQUEST_LIMIT_MS)
    const response = await fetch(`${origin}/api/v1${path}`, { method, headers, body, signal })
    const text = await response.text()
    if (!response.ok) throw new Error(`${method} ${path} answered ${response.status}: ${text}`)
    return text && JSON.parse(text)
  }

  const site = {
    ...{ ...server, origin, adminHeaders, sized, sizes, language },
    db: await installation.connect(),
    person: peopleOf(installation, request, sizes.people),
    upload: (path, body) => request('POST', path, adminHeaders, body),
  }
  await requireLanguage(site.api, language)
  await importLinks(site, 'visited', sizes.links)
  return { ...site, problemId: await createProblem(site.api, sumTests(sized(TESTS, 2))) }
}
