import { randomInt } from 'node:crypto'

/** Without the signs that people mix up. */
const SIGNS = '23456789ABCDEFGHJKMNPQRSTUVWXYZ'

function newCode(length: number): string {
  return Array.from({ length }, () => SIGNS[randomInt(SIGNS.length)]).join('')
}

/** Short enough to read out to a teammate. */
export const newJoinCode = (): string => newCode(12)

export const newInvitationCode = (): string => newCode(24)

/** A code as it is stored, whatever case, width and separators it was typed with. */
export function foldCode(typed: string): string {
  return typed.normalize('NFKC').toUpperCase().replace(/[\s-]/g, '')
}
