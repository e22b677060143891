import { z } from 'zod'
import { AnyPassword, DisplayName, EmailAddress, MailLanguage, Password, Session, Username } from './accounts.ts'
import { Id, Time } from './common.ts'

const Token = z.string().min(1).max(200).describe('What follows the # of the link')
const Sealed = z.string().min(1).max(8000)

export const Proof = z.object({
  current_password: AnyPassword.optional().describe('An account without one needs a login under 10 minutes old'),
})
export type Proof = z.infer<typeof Proof>

export const OwnLogin = z.object({
  id: Id,
  browser: z.string().nullable().describe('Or the name of a program'),
  system: z.string().nullable(),
  address: z.string().nullable().describe('Of the last use'),
  is_current: z.boolean(),
  created_at: Time,
  used_at: Time.describe('When its tokens were last renewed'),
})
export type OwnLogin = z.infer<typeof OwnLogin>

export const OwnEmail = z.object({
  address: z.string().nullable().describe('Verified'),
  pending_address: z.string().nullable().describe('Sent a link that has not been opened yet'),
})
export type OwnEmail = z.infer<typeof OwnEmail>

export const EmailChange = Proof.extend({ address: EmailAddress, language: MailLanguage.default('en') })
export type EmailChange = z.infer<typeof EmailChange>

export const LinkToken = z.object({ token: Token })

export const ResetRequest = z.object({
  address: EmailAddress,
  language: MailLanguage.optional().describe('Without it, the language in which the address was added'),
})
export type ResetRequest = z.infer<typeof ResetRequest>

export const LinkOwner = z.object({ username: z.string() })
export type LinkOwner = z.infer<typeof LinkOwner>

export const PasswordReset = z.object({ token: Token, new_password: Password })
export type PasswordReset = z.infer<typeof PasswordReset>

export const ResetLink = z.object({ url: z.string().describe('Shown only this once'), expires_at: Time })
export type ResetLink = z.infer<typeof ResetLink>

export const OidcStart = z.object({
  url: z.string().describe("The provider's page, to which the browser goes"),
  flow: z.string().describe('Stays in the browser, which sends it back with what the provider answered'),
})
export type OidcStart = z.infer<typeof OidcStart>

export const OidcReturn = z.object({
  flow: Sealed,
  query: z.string().max(8000).describe('The query string with which the provider sent the browser back'),
})
export type OidcReturn = z.infer<typeof OidcReturn>

export const OidcNewcomer = z.object({
  ticket: z.string().describe('Registers this identity, for 15 minutes'),
  username: z.string().describe('A suggestion, which may be empty'),
  display_name: z.string(),
})
export type OidcNewcomer = z.infer<typeof OidcNewcomer>

export const OidcOutcome = z.object({
  session: Session.optional().describe('When an account has this identity'),
  newcomer: OidcNewcomer.optional().describe('When none has'),
})
export type OidcOutcome = z.infer<typeof OidcOutcome>

export const OidcRegistration = z.object({
  ticket: Sealed,
  username: Username,
  display_name: DisplayName.optional(),
  invitation: z.string().max(200).optional(),
  language: MailLanguage.default('en'),
})
export type OidcRegistration = z.infer<typeof OidcRegistration>

export const OidcLink = z.object({ is_linked: z.boolean() })
export type OidcLink = z.infer<typeof OidcLink>
