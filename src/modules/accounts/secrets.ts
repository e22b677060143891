import { createHash, randomBytes, randomInt } from 'node:crypto'
import { hash, verify } from '@node-rs/argon2'
import { createTurns } from '../../platform/overload.ts'

/** Argon2id is the library's default algorithm. The costs are OWASP's minimum: 19 MiB, two passes. */
const ARGON2_COSTS = { memoryCost: 19_456, timeCost: 2, parallelism: 1 }

/** For a password of nearly 60 random bits, which no guessing reaches. Thousands are hashed in seconds. */
const GENERATED_COSTS = { memoryCost: 512, timeCost: 1, parallelism: 1 }

/** Without the characters that print alike. */
const PASSWORD_ALPHABET = 'abcdefghjkmnpqrstuvwxyz23456789'

const MAX_WAITING_HASHES = 1000

/** Hashing shares the process's four pool threads with file reads and token checks, so it gets only two. */
export const inTurn = createTurns('passwords', 2, MAX_WAITING_HASHES)

let decoyHash: Promise<string> | undefined

/** NFKC, so that the same password passes from any keyboard, a full-width one too. */
export function hashPassword(password: string): Promise<string> {
  return inTurn(() => hash(password.normalize('NFKC'), ARGON2_COSTS))
}

export interface HashedPassword {
  password: string
  hash: string
}

/** Three groups of four characters, to be typed from paper. */
export async function generatePassword(): Promise<HashedPassword> {
  const group = (): string =>
    Array.from({ length: 4 }, () => PASSWORD_ALPHABET[randomInt(PASSWORD_ALPHABET.length)]).join('')
  const password = `${group()}-${group()}-${group()}`
  return { password, hash: await inTurn(() => hash(password, GENERATED_COSTS)) }
}

export function isOfGeneratedPassword(storedHash: string | undefined): boolean {
  return storedHash?.includes(`$m=${GENERATED_COSTS.memoryCost},`) ?? false
}

/** Takes as long without a stored hash as with one, so that the time does not tell which accounts exist. */
export async function passwordMatches(storedHash: string | undefined, password: string): Promise<boolean> {
  decoyHash ??= hash(randomToken(), ARGON2_COSTS)
  const against = storedHash ?? (await decoyHash)
  const matches = await inTurn(() => verify(against, password.normalize('NFKC')))
  return matches && storedHash !== undefined
}

export function randomToken(): string {
  return randomBytes(32).toString('base64url')
}

/** A token has 256 random bits, so a fast hash is enough to keep a stolen database from revealing it. */
export function hashToken(token: string): string {
  return createHash('sha256').update(token).digest('base64url')
}
