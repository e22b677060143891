import { Refusal } from '../../contracts/errors.ts'
import type { Api } from './api.ts'

/** A megabyte of tiny values would hold the event loop while it is parsed and checked. */
const MAX_JSON_VALUES = 5000
const [QUOTE, BACKSLASH, COMMA, BRACKET, BRACE] = Buffer.from('"\\,[{')

/** Bodies are JSON. Many clients name some type on every request, so an empty body may have any. */
export function acceptOnlyJson(server: Api): void {
  const parseJson = server.getDefaultJsonParser('error', 'error')
  const utf8 = new TextDecoder('utf-8', { fatal: true })
  server.removeAllContentTypeParsers()
  server.addContentTypeParser<Buffer>('*', { parseAs: 'buffer' }, (_request, body, done) =>
    done(body.length === 0 ? null : new Refusal('unsupported_media_type', 'Send the body as application/json')),
  )
  server.addContentTypeParser<Buffer>('application/json', { parseAs: 'buffer' }, (request, body, done) => {
    if (body.length === 0) return done(null, undefined)
    if (hasTooManyValues(body))
      return done(new Refusal('too_large', `The body may hold at most ${MAX_JSON_VALUES} values`))
    let text: string
    try {
      text = utf8.decode(body)
    } catch {
      return done(new Refusal('bad_request', 'The body is not UTF-8'))
    }
    void parseJson(request, text, done)
  })
}

function hasTooManyValues(json: Buffer): boolean {
  let values = 0
  let isInString = false
  for (let at = 0; at < json.length && values <= MAX_JSON_VALUES; at++) {
    const byte = json[at]
    if (byte === QUOTE) isInString = !isInString
    else if (byte === BACKSLASH) at++
    else if (!isInString && (byte === COMMA || byte === BRACKET || byte === BRACE)) values++
  }
  return values > MAX_JSON_VALUES
}
