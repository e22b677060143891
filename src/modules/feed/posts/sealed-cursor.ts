import { createCipheriv, createHmac, timingSafeEqual } from 'node:crypto'
import { badCursor } from '../../../platform/paging.ts'

const TAG_BYTES = 16
/** Longer than any body, so that a cursor's length tells nothing. */
const BODY_LENGTH = 72

const mac = (key: Buffer, text: string): Buffer => createHmac('sha256', key).update(text).digest()

/** Counter mode, so it also decrypts. */
function crypt(key: Buffer, tag: Buffer, bytes: Buffer): Buffer {
  return createCipheriv('aes-256-ctr', mac(key, 'cipher'), tag).update(bytes)
}

/** A place in a list may be that of a hidden post, or count some, so it is encrypted. Its tag is the cipher's IV. */
export function sealCursor(key: Buffer, scope: string, body: string): string {
  const tag = mac(key, JSON.stringify([scope, body])).subarray(0, TAG_BYTES)
  return `${tag.toString('hex')}.${crypt(key, tag, Buffer.from(body.padEnd(BODY_LENGTH))).toString('base64url')}`
}

/** The body of a cursor that this installation sealed for this scope. Any other is refused. */
export function unsealCursor(key: Buffer, scope: string, cursor: string): string {
  const [hex = '', sealed = ''] = cursor.split('.', 2)
  const tag = Buffer.from(hex, 'hex')
  if (tag.length !== TAG_BYTES) throw badCursor()
  const body = crypt(key, tag, Buffer.from(sealed, 'base64url')).toString().trimEnd()
  const [given, expected] = [Buffer.from(cursor), Buffer.from(sealCursor(key, scope, body))]
  if (given.length !== expected.length || !timingSafeEqual(given, expected)) throw badCursor()
  return body
}
