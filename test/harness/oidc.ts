import { generateKeyPairSync } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { onTestFinished } from 'vitest'
import { expectStatus } from './client.ts'
import { startTestServer } from './server.ts'

const CLIENT = { client_id: 'tokiba', client_secret: 'a secret: of the client' }
const LOGIN_PAGE = `<!doctype html><html lang="en"><title>Campus ID</title><link rel="icon" href="data:,">
<form><label>Campus number <input name="subject"></label><button>Sign in</button></form>`

let signingKey

/** The oidc-provider package. Its login page takes any subject, and an empty one cancels. */
async function createProvider(issuer, redirectUri, people, loginTime) {
  const { default: Provider } = await import('oidc-provider')
  signingKey ??= generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' })
  const provider = new Provider(issuer, {
    clients: [{ ...CLIENT, redirect_uris: [redirectUri] }],
    jwks: { keys: [signingKey] },
    cookies: { keys: ['a key for the cookies'] },
    pkce: { required: () => true },
    features: { devInteractions: { enabled: false } },
    ttl: { AccessToken: 600, AuthorizationCode: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    claims: { profile: ['name', 'preferred_username'], email: ['email', 'email_verified'] },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...people[sub] }) }),
  })
  const serve = provider.callback()
  return async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, issuer)
    if (!pathname.startsWith('/interaction/')) return serve(request, response)
    const accountId = searchParams.get('subject')
    if (accountId === null) return response.setHeader('content-type', 'text/html').end(LOGIN_PAGE)
    if (accountId === '') return provider.interactionFinished(request, response, { error: 'access_denied' })
    const grant = new provider.Grant({ accountId, clientId: CLIENT.client_id })
    grant.addOIDCScope('openid profile email')
    const result = { login: { accountId, ts: loginTime() }, consent: { grantId: await grant.save() } }
    return provider.interactionFinished(request, response, result)
  }
}

/** A test server and a real provider on loopback. `people` holds the claims by subject. */
export async function startWithProvider(people = {}, settings = {}) {
  let handler
  const loginTime = () => Math.floor((Date.now() - provider.loginAgeMs) / 1000)
  const http = createServer(async (request, response) => {
    if (provider.isDown) return response.writeHead(503).end()
    handler ??= createProvider(issuer, `${server.url}/app/login/oidc`, people, loginTime)
    await (await handler)(request, response)
  })
  await once(http.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => http.close().closeAllConnections())
  const issuer = `http://127.0.0.1:${http.address().port}`
  const server = await startTestServer({
    TOKIBA_OIDC_ISSUER: issuer,
    TOKIBA_OIDC_CLIENT_ID: CLIENT.client_id,
    TOKIBA_OIDC_CLIENT_SECRET: CLIENT.client_secret,
    TOKIBA_OIDC_NAME: 'Campus ID',
    ...settings,
  })

  const provider = {
    issuer,
    isDown: false,
    /** How long ago it says that the person logged in. */
    loginAgeMs: 0,
    /** Does a browser's part, from the answer to a `start` to the body of a `finish`. */
    async visit(started, subject) {
      const { url, flow } = expectStatus(started, 200)
      const cookies = new Map()
      let next = new URL(url)
      while (next.origin === issuer) {
        if (next.pathname.startsWith('/interaction/')) next.searchParams.set('subject', subject)
        const response = await fetch(next, {
          redirect: 'manual',
          headers: { cookie: [...cookies.values()].join('; ') },
        })
        for (const line of response.headers.getSetCookie()) cookies.set(line.split('=')[0], line.split(';')[0])
        const text = await response.text()
        if (!response.headers.has('location')) throw new Error(`The provider answered ${response.status}: ${text}`)
        next = new URL(response.headers.get('location'), issuer)
      }
      return { flow, query: next.search }
    },
    logIn: async (subject, client = server.guest) =>
      client.post('/auth/oidc/finish', await provider.visit(await client.post('/auth/oidc/start'), subject)),
    async register(subject, fields = {}) {
      const { newcomer } = expectStatus(await provider.logIn(subject), 200)
      return server.guest.post('/auth/oidc/register', { ...newcomer, ...fields })
    },
    async link(person, subject) {
      const started = await person.post('/me/oidc/start', { current_password: person.password })
      return person.post('/me/oidc/finish', await provider.visit(started, subject))
    },
  }
  return { server, provider }
}
