import { z } from 'zod'
import { Id, PageQuery, Time } from './common.ts'
import { MODULE_NAMES } from './site.ts'

/** In order: each role may do all that the one before it may. */
export const ROLES = ['user', 'setter', 'admin'] as const
export const Role = z.enum(ROLES)
export type Role = z.infer<typeof Role>

/** Sent by the web app. It asks for the refresh token as a cookie, and a cross-site form cannot send it. */
export const BROWSER_HEADER = 'x-tokiba-browser'

/** Sent with a service key: the external id of the user for whom it acts. */
export const ACT_AS_HEADER = 'x-tokiba-act-as'

export const Username = z
  .string()
  .min(2)
  .max(32)
  .refine((name) => /^[A-Za-z0-9][A-Za-z0-9_.-]*$/.test(name), {
    message: 'Use ASCII letters, digits, "_", "." or "-", and begin with a letter or digit',
    params: { code: 'username_format' },
  })
  .refine((name) => name.toLowerCase() !== 'me', { message: 'This name is reserved', params: { code: 'reserved' } })

export const MIN_PASSWORD_CHARACTERS = 8
export const AnyPassword = z.string().max(1024)
export const Password = AnyPassword.refine((password) => [...password].length >= MIN_PASSWORD_CHARACTERS, {
  message: `Use at least ${MIN_PASSWORD_CHARACTERS} characters`,
  params: { code: 'too_short', limit: MIN_PASSWORD_CHARACTERS },
}).meta({ minLength: MIN_PASSWORD_CHARACTERS })

export const EmailAddress = z
  .string()
  .trim()
  .max(254)
  .refine((address) => z.regexes.html5Email.test(address), {
    message: 'Give one address, such as name@example.org',
    params: { code: 'email_format' },
  })

export const MailLanguage = z.enum(['en', 'ja'])
export type MailLanguage = z.infer<typeof MailLanguage>

export const DisplayName = z.string().trim().max(100)

/** What anyone may know about a person. `display_name` is the username until they choose one. */
export const Person = z.object({ id: Id, username: z.string(), display_name: z.string() })
export type Person = z.infer<typeof Person>

export const Me = Person.extend({
  role: Role,
  has_password: z.boolean(),
  confinement: z
    .string()
    .nullable()
    .describe('`contest:ID` or `exam:ID` while the account opens only that contest or exam'),
})
export type Me = z.infer<typeof Me>

export const MeChange = z.object({ display_name: DisplayName })

export const Registration = z.object({
  username: Username,
  password: Password,
  display_name: DisplayName.optional(),
  invitation: z.string().max(200).optional().describe('The token of an invitation or of the set-up link'),
})
export type Registration = z.infer<typeof Registration>

export const LoginRequest = z.object({ username: z.string().trim().min(1).max(200), password: AnyPassword })
export type LoginRequest = z.infer<typeof LoginRequest>

export const RefreshRequest = z.object({
  refresh_token: z.string().max(200).optional().describe('A browser leaves this out and sends its cookie'),
})

export const Session = z.object({
  user: Me,
  access_token: z.string(),
  expires_in: z.number().int().describe('Seconds until the access token expires'),
  refresh_token: z.string().optional().describe('Left out for a browser, which gets a cookie'),
})
export type Session = z.infer<typeof Session>

export const PasswordChange = z.object({
  current_password: AnyPassword.optional().describe('An account without one needs a login under 10 minutes old'),
  new_password: Password,
})
export type PasswordChange = z.infer<typeof PasswordChange>

export const SCOPES = [...MODULE_NAMES, 'accounts', 'site'].flatMap((area) => [`${area}:read`, `${area}:write`])

export const NewApiKey = z.object({
  name: z.string().trim().min(1).max(100),
  scopes: z
    .array(z.enum(SCOPES))
    .min(1)
    .max(SCOPES.length)
    .optional()
    .describe('Without it, all that its owner may do'),
  expires_in_days: z.number().int().min(1).max(3650).optional(),
})
export type NewApiKey = z.infer<typeof NewApiKey>

export const ApiKey = z.object({
  id: Id,
  name: z.string(),
  prefix: z.string().describe('The first characters of the key'),
  scopes: z.array(z.string()).nullable(),
  role: Role.describe('The lowest that its owner has had since it was made. It acts with no higher one'),
  created_at: Time,
  expires_at: Time.nullable(),
})
export type ApiKey = z.infer<typeof ApiKey>

export const CreatedApiKey = ApiKey.extend({ api_key: z.string().describe('Shown only this once') })
export type CreatedApiKey = z.infer<typeof CreatedApiKey>

const Detail = z.string().trim().max(100)

/** Private: for the person, admins, and the staff of a course in which they study. Each may be empty. */
export const SchoolDetails = z.object({
  real_name: Detail,
  college: Detail,
  major: Detail,
  class_name: Detail,
  year: Detail.describe('Of entry or of study, as the school writes it'),
})
export type SchoolDetails = z.infer<typeof SchoolDetails>

export const UserQuery = PageQuery.extend({ q: z.string().trim().max(100).optional() })
export type UserQuery = z.infer<typeof UserQuery>

export const ManagedUserQuery = UserQuery.extend({ role: Role.optional(), is_suspended: z.stringbool().optional() })
export type ManagedUserQuery = z.infer<typeof ManagedUserQuery>

export const ManagedUser = Person.extend({
  role: Role,
  is_suspended: z.boolean(),
  suspension_reason: z.string().nullable(),
  is_temporary: z.boolean().describe('Made for one contest'),
  details: SchoolDetails,
  created_at: Time,
})
export type ManagedUser = z.infer<typeof ManagedUser>

export const UserChange = z
  .object({
    role: Role.optional(),
    is_suspended: z.boolean().optional(),
    reason: z
      .string()
      .trim()
      .max(500)
      .optional()
      .describe('For the audit log. Someone suspended reads it when they try to log in'),
  })
  .refine(({ role, is_suspended }) => role !== undefined || is_suspended !== undefined, {
    message: 'Give role or is_suspended',
    params: { code: 'required' },
  })
export type UserChange = z.infer<typeof UserChange>

export const GeneratedPassword = z.object({ password: z.string().describe('Shown only this once') })
export type GeneratedPassword = z.infer<typeof GeneratedPassword>

export const BindingRule = z.object({
  by_address: z.boolean().describe('An account works only from the address that used it first'),
  by_device: z.boolean().describe('An account works only in the browser that used it first'),
  by_login: z.boolean().describe('An account logs in once'),
})
export type BindingRule = z.infer<typeof BindingRule>

export const Binding = z.object({ address: z.string().nullable(), has_device: z.boolean(), has_login: z.boolean() })
export type Binding = z.infer<typeof Binding>

export const NewInvitation = z
  .object({
    role: Role.default('user'),
    max_uses: z.number().int().min(1).max(1000).default(1).describe('How many accounts it registers'),
    expires_in_days: z.number().int().min(1).max(90).default(7),
    note: z.string().trim().max(100).default('').describe('For the admins: whom it is for'),
    email: EmailAddress.optional().describe('Also mails the link there'),
    language: MailLanguage.default('en').describe('Of the mail'),
  })
  .refine(({ role, max_uses }) => role === 'user' || max_uses === 1, {
    path: ['max_uses'],
    message: 'An invitation that gives a role works only once',
    params: { code: 'single_use_only' },
  })
export type NewInvitation = z.infer<typeof NewInvitation>

const InvitationTerms = z.object({ id: Id, role: Role, max_uses: z.number().int(), expires_at: Time })

export const Invitation = InvitationTerms.extend({ url: z.string(), token: z.string() })
export type Invitation = z.infer<typeof Invitation>

export const ListedInvitation = InvitationTerms.extend({
  note: z.string(),
  email: z.string().nullable(),
  uses: z.number().int(),
  invited_by: Person.nullable(),
})
export type ListedInvitation = z.infer<typeof ListedInvitation>
