import { invalidFields, Refusal } from '../../../contracts/errors.ts'
import { MAX_TARGET_BYTES } from '../../../contracts/links/targets.ts'
import { RESERVED_SEGMENTS } from '../../../platform/http/api.ts'
import { isOnServer } from '../domains/names.ts'

function tooLong(field: string): Refusal {
  const message = `A URL may have at most ${MAX_TARGET_BYTES} bytes once it is percent-encoded`
  return invalidFields({ field, code: 'url_too_long', limit: MAX_TARGET_BYTES, message })
}

export function unsafe(field: string, code: string, message: string): Refusal {
  return new Refusal('unsafe_target', message, { errors: [{ field, code, message }] })
}

/** Not `URL.canParse`, which in Node 20 begins to refuse a host such as münchen.de once it is optimised. */
function parse(input: string, field: string): URL {
  try {
    return new URL(input)
  } catch {
    const message = 'Give a whole URL, such as https://example.org/page'
    throw invalidFields({ field, code: 'url_format', message })
  }
}

/** The server's own pages may be shortened. Every other path of it is, or may become, a short link. */
function isShortLinkPath(pathname: string): boolean {
  return pathname !== '/' && !RESERVED_SEGMENTS.includes(pathname.split('/')[1] ?? '')
}

/** Returns the form to store, which visitors are sent byte for byte. The target is never fetched. */
export function checkTarget(input: string, ownOrigins: string[], field = 'url'): string {
  if (input.length > MAX_TARGET_BYTES) throw tooLong(field)
  const url = parse(input, field)
  if (url.protocol !== 'http:' && url.protocol !== 'https:') {
    throw unsafe(field, 'url_scheme', 'The URL must begin with http:// or https://')
  }
  if (url.username || url.password)
    throw unsafe(field, 'url_credentials', 'The URL may not hold a username or a password')
  if (isOnServer(url, ownOrigins) && isShortLinkPath(url.pathname)) {
    throw unsafe(field, 'url_loop', 'The URL is a short link of this server')
  }
  if (url.href.length > MAX_TARGET_BYTES) throw tooLong(field)
  return url.href
}
