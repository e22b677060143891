import { buffer } from 'node:stream/consumers'
import { promisify } from 'node:util'
import yauzl from 'yauzl'

/**
 * Every request worth making of the documented routes. `known` gives the values to try for a parameter, by its name or,
 * for one in a path, by the segment before it. A query's choices and flags come from the document.
 */
export async function requestsFor(server, known) {
  const { paths } = (await server.guest.get('/openapi.json')).body
  return Object.entries(paths).flatMap(([template, operations]) =>
    Object.entries(operations).flatMap(([method, { parameters = [] }]) => {
      const choicesOf = ({ name, schema }) => schema?.enum ?? (schema?.type === 'boolean' ? [true] : known.named[name])
      const parameterOf = (name) => parameters.find((each) => each.name === name && each.in === 'path') ?? { name }
      let filled = [template]
      for (const [, before, name] of template.matchAll(/([^/]*)\/\{([^}]*)\}/g)) {
        const values = known.after[before] ?? choicesOf(parameterOf(name)) ?? ['x']
        filled = filled.flatMap((path) => values.map((value) => path.replace(`{${name}}`, value)))
      }
      const queries = parameters
        .filter((each) => each.in === 'query' && method === 'get')
        .flatMap((each) => (choicesOf(each) ?? []).map((value) => `?${new URLSearchParams({ [each.name]: value })}`))
      return filled.flatMap((path) =>
        ['', ...queries, ...(known.queries[template] ?? [])].map((query) => ({
          method: method.toUpperCase(),
          path: path + query,
        })),
      )
    }),
  )
}

/** Its names and contents, without its times. */
async function unzip(bytes) {
  const zip = await promisify(yauzl.fromBuffer)(bytes, {})
  const entries = []
  await new Promise((resolve, reject) =>
    zip
      .on('entry', (entry) => entries.push(entry))
      .on('end', resolve)
      .on('error', reject),
  )
  const read = async (entry) =>
    `${entry.fileName}: ${await buffer(await promisify(zip.openReadStream).call(zip, entry))}`
  return (await Promise.all(entries.map(read))).join('\n')
}

/** Its status, file name and content. What is random in each answer is left out, apart from its length. */
async function ask(server, { headers }, { method, path }, body) {
  const hasBody = !['GET', 'DELETE'].includes(method)
  const url = new URL(`/api/v1${path}`, server.url)
  if (url.pathname.endsWith('/event-feed')) url.searchParams.set('stream', 'false')
  const response = await fetch(url, {
    ...{ method, redirect: 'manual', body: hasBody ? JSON.stringify(body) : undefined },
    headers: { ...headers, ...(hasBody && { 'content-type': 'application/json' }) },
  })
  const bytes = Buffer.from(await response.arrayBuffer())
  const text = bytes.toString('latin1', 0, 2) === 'PK' ? await unzip(bytes) : bytes.toString()
  const steady = text.replace(/"request_id":"[^"]*"/g, '').replace(/(?<="token":")[^"]*/g, (token) => token.length)
  return `${response.status} ${response.headers.get('content-disposition') ?? ''} ${steady}`
}

/** What one person is answered, by request. Writes go last, and one that ends the login is followed by a new one. */
export async function walk(server, person, requests, body) {
  const answers = {}
  for (const request of requests.toSorted((a, b) => (a.method !== 'GET') - (b.method !== 'GET'))) {
    let answer = await ask(server, person, request, body)
    if (answer.startsWith('401') && person.password && (await person.get('/me')).status === 401) {
      Object.assign(person, await server.logIn(person.username, person.password))
      answer = await ask(server, person, request, body)
    }
    answers[`${request.method} ${request.path}`] = answer
  }
  return answers
}
