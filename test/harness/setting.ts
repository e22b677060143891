import { expectStatus } from './client.ts'

/** A multipart form of these contents by file name. */
export function formOf(files) {
  const form = new FormData()
  for (const [name, content] of Object.entries(files)) form.append('file', new Blob([content]), name)
  return form
}

/** Edits one problem, each time on the revision that it has then. `try` gives the reply, and `save` the new set-up. */
export function editorOf(setter, { id }) {
  const base = `/problems/${id}`
  const read = async (path = '/setup') => expectStatus(await setter.get(base + path), 200)
  async function attempt(method, path, body) {
    const { revision } = await read()
    return body === undefined || body instanceof FormData
      ? setter.request(method, `${base}${path}?revision=${revision}`, body)
      : setter.request(method, base + path, { revision, ...body })
  }
  return { id, base, read, try: attempt, save: async (...request) => expectStatus(await attempt(...request), 200) }
}
