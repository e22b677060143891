import { z } from 'zod'
import { Person } from '../accounts.ts'
import { Id, PageQuery, Time } from '../common.ts'
import { Target } from './targets.ts'

export const MAX_DOMAINS = 50
export const MAX_COLLEAGUES = 100

export const NewDomain = z.object({
  host: z.string().trim().min(1).max(2000).describe('A host name in any script, or a URL on it'),
})

export const Domain = z.object({
  id: Id,
  host: z.string().describe('In ASCII'),
  display_host: z.string().describe('In its own script'),
  name: z.string().describe("What to send as a link's `domain`: the host, unless that is also the site's"),
  owner: Person,
  role: z.enum(['owner', 'colleague', 'admin']).describe("The caller's"),
  is_verified: z.boolean().describe('Only then are its links served'),
  is_usable: z.boolean().describe('Whether the caller can make links on it'),
  record: z.object({ name: z.string(), value: z.string() }).describe('The TXT record that verifies it'),
  root_url: z.string().nullable(),
  not_found_url: z.string().nullable(),
  colleagues: z.array(Person),
  created_at: Time,
})
export type Domain = z.infer<typeof Domain>

export const DomainSearch = PageQuery.extend({ q: z.string().trim().max(300).optional().describe('Part of the host') })
export type DomainSearch = z.infer<typeof DomainSearch>

export const DefaultDomain = z.object({
  not_found_url: Target.nullable().describe('Where an unknown key leads. Null for the 404 page'),
})
export type DefaultDomain = z.infer<typeof DefaultDomain>

export const DomainChange = DefaultDomain.extend({
  root_url: Target.nullable().describe('Where the bare domain leads. Null treats it as an unknown key'),
}).partial()
export type DomainChange = z.infer<typeof DomainChange>

export const Approval = z.object({ is_verified: z.boolean() })

export const ColleagueParams = z.object({ id: Id, username: z.string().trim().min(1).max(100) })

export const DomainRemoval = z.object({
  with_links: z.stringbool().default(false).describe('Also deletes its links. Without it, a domain with links stays'),
})

export const CertificateQuery = z.object({ domain: z.string().max(300) })
