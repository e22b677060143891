/** Speaks to a server as one caller. Paths are under /api/v1, unless they begin with `//`, the server's root. */
export function createClient(origin, callerHeaders = {}) {
  const urlOf = (path) => origin() + (path.startsWith('//') ? path.slice(1) : `/api/v1${path}`)

  async function request(method, path, body, headers = {}) {
    const isJson = body !== undefined && !(body instanceof FormData)
    const response = await fetch(urlOf(path), {
      method,
      redirect: 'manual',
      headers: { ...(isJson && { 'content-type': 'application/json' }), ...callerHeaders, ...headers },
      body: isJson ? JSON.stringify(body) : body,
    })
    const type = response.headers.get('content-type') ?? ''
    const reply = { status: response.status, headers: response.headers }
    if (type.includes('event-stream')) return { ...reply, body: await response.body.cancel() }
    const text = await response.text()
    return { ...reply, body: /[/+]json/.test(type) && text ? JSON.parse(text) : text }
  }

  /** Opens the live stream. `events`, `confinements` and `roles` grow as they arrive, and `ended` resolves when it closes. */
  async function live(...topics) {
    const response = await fetch(urlOf(`/live?topics=${topics.join(',')}`), { headers: callerHeaders })
    if (response.status !== 200) throw new Error(`The live stream answered ${response.status}`)
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader()
    const events = []
    const confinements = []
    const roles = []
    async function read() {
      let rest = ''
      for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
        const messages = (rest + chunk.value).split('\n\n')
        rest = messages.pop()
        for (const message of messages) {
          if (message.startsWith('data: ')) events.push(JSON.parse(message.slice(6)))
          if (message.startsWith('event: confinement')) confinements.push(JSON.parse(message.split('data: ')[1]))
          if (message.startsWith('event: role')) roles.push(JSON.parse(message.split('data: ')[1]))
        }
      }
    }
    return { events, confinements, roles, ended: read().catch(() => {}), close: () => reader.cancel() }
  }

  return {
    headers: callerHeaders,
    request,
    live,
    get: (path, headers) => request('GET', path, undefined, headers),
    post: (path, body, headers) => request('POST', path, body, headers),
    put: (path, body, headers) => request('PUT', path, body, headers),
    patch: (path, body, headers) => request('PATCH', path, body, headers),
    delete: (path, headers) => request('DELETE', path, undefined, headers),
  }
}

export const PASSWORD = 'correct horse battery'

/** A client that is logged in, with `id`, `username`, `password` and `session` beside its methods. */
export function personOf(origin, session, password = PASSWORD) {
  const client = createClient(origin, { authorization: `Bearer ${session.access_token}` })
  return { ...client, id: session.user.id, username: session.user.username, password, session }
}

export function expectStatus(reply, status) {
  if (reply.status !== status) throw new Error(`Expected ${status}, got ${reply.status}: ${JSON.stringify(reply.body)}`)
  return reply.body
}
