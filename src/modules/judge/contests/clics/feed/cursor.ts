import { createCipheriv, createDecipheriv, createHash, randomBytes } from 'node:crypto'
import { Refusal } from '../../../../../contracts/errors.ts'
import type { View } from '../view.ts'

/** What is sent anew, as a whole, whenever its digest changes. */
const PARTS = ['contest', 'judgement-types', 'languages', 'problems', 'teams', 'timed', 'awards', 'state'] as const
export type Part = (typeof PARTS)[number]

const NUMBER_BYTES = 6
const IV_BYTES = 12
const TAG_BYTES = 12
const UNKNOWN = 1
const NOT_HELD = 2 ** (8 * NUMBER_BYTES) - 1

/** What a client has been sent. */
export interface Cursor {
  /** In the change log. */
  position: number
  heldFromMs: number | null
  /** 0 for a part of which it has nothing. */
  digests: Record<Part, number>
}

export function digestOf(value: unknown): number {
  if (Array.isArray(value) && value.length === 0) return 0
  return createHash('sha256').update(JSON.stringify(value)).digest().readUIntBE(0, NUMBER_BYTES)
}

function cursorOf([position = 0, held = NOT_HELD, ...digests]: number[]): Cursor {
  const byPart = Object.fromEntries(PARTS.map((part, index) => [part, digests[index] ?? 0]))
  return { position, heldFromMs: held === NOT_HELD ? null : held, digests: byPart as Cursor['digests'] }
}

export function firstCursor(position: number, { heldFromMs }: View): Cursor {
  return { ...cursorOf([position]), heldFromMs }
}

/** Where a client stands that got only some of the way: of each part that differs, it may hold anything. */
export function cursorBetween(from: Cursor, to: Cursor): Cursor {
  const digests = { ...from.digests }
  for (const part of PARTS) if (digests[part] !== to.digests[part]) digests[part] = UNKNOWN
  return { ...from, digests }
}

function purposeOf({ contest, isJury }: View): Buffer {
  return Buffer.from(`${contest.id} ${isJury}`)
}

/** Encrypted and of one length, since the gap between two positions would count the changes that were held back. */
export function sealCursor(key: Buffer, view: View, { position, heldFromMs, digests }: Cursor): string {
  const numbers = [position, Math.max(0, heldFromMs ?? NOT_HELD), ...PARTS.map((part) => digests[part])]
  const plain = Buffer.alloc(numbers.length * NUMBER_BYTES)
  for (const [index, number] of numbers.entries()) plain.writeUIntBE(number, index * NUMBER_BYTES, NUMBER_BYTES)
  const iv = randomBytes(IV_BYTES)
  const cipher = createCipheriv('aes-256-gcm', key, iv, { authTagLength: TAG_BYTES }).setAAD(purposeOf(view))
  return Buffer.concat([iv, cipher.update(plain), cipher.final(), cipher.getAuthTag()]).toString('base64url')
}

/** What follows a dot only makes a token unique. */
export function openCursor(key: Buffer, view: View, token: string): Cursor {
  try {
    const sealed = Buffer.from(token.split('.')[0] ?? '', 'base64url')
    const decipher = createDecipheriv('aes-256-gcm', key, sealed.subarray(0, IV_BYTES), { authTagLength: TAG_BYTES })
    decipher.setAAD(purposeOf(view)).setAuthTag(sealed.subarray(-TAG_BYTES))
    const plain = Buffer.concat([decipher.update(sealed.subarray(IV_BYTES, -TAG_BYTES)), decipher.final()])
    const length = plain.length / NUMBER_BYTES
    return cursorOf(Array.from({ length }, (_, index) => plain.readUIntBE(index * NUMBER_BYTES, NUMBER_BYTES)))
  } catch {
    throw new Refusal('bad_request', 'since_token: this feed gave no such token. Start again without it')
  }
}
