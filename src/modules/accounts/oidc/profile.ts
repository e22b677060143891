import { EmailAddress, Username } from '../../../contracts/accounts.ts'

export interface Profile {
  /** Empty when the claims suggest none. */
  username: string
  displayName: string
  /** Only an address that the provider has verified. */
  email: string | undefined
}

const textOf = (claim: unknown): string => (typeof claim === 'string' ? claim : '')

function asUsername(claim: unknown): string {
  const [local = ''] = textOf(claim).normalize('NFKD').split('@')
  return local
    .replace(/\s+/g, '-')
    .replace(/[^\w.-]/g, '')
    .replace(/^[_.-]+/, '')
    .slice(0, 32)
}

export function toProfile(claims: Record<string, unknown>): Profile {
  const names = [claims.preferred_username, claims.nickname, claims.email, claims.name].map(asUsername)
  return {
    username: names.find((name) => Username.safeParse(name).success) ?? '',
    displayName: textOf(claims.name)
      .slice(0, 100)
      .replace(/[\p{Cc}\p{Cs}]/gu, ' ')
      .trim(),
    email: claims.email_verified === true ? EmailAddress.safeParse(claims.email).data : undefined,
  }
}
