import { setImmediate as nextTurn } from 'node:timers/promises'
import { invalidFields, Refusal } from '../../../contracts/errors.ts'
import type { DomainChoice, ImportChoices, ImportPreview } from '../../../contracts/links/transfer.ts'
import type { DateOptions } from '../../../platform/tabular/dates.ts'
import type { TableRow } from '../../../platform/tabular/table.ts'
import type { User } from '../../accounts/index.ts'
import type { LinksContext } from '../context.ts'
import { checkHost } from '../domains/host.ts'
import { DEFAULT_DOMAIN } from '../domains/names.ts'
import { addressesOf, cellsOf } from './addresses.ts'
import type { Importer, TransferContext } from './context.ts'
import { type Mapping, suggestMapping, zoneOf } from './presets.ts'
import { shown } from './remarks.ts'
import { findSlice } from './store.ts'
import type { ImportRow } from './tables.ts'

const MAX_HOSTS = 100

/** All that was decided about an import. It is stored, so that any process can carry on with it. */
export interface Plan {
  mapping: Mapping
  dates: DateOptions
  /** The stored domain for each host of the file, or null to leave it out. A host that is missing is undecided. */
  domains: [host: string, domain: string | null][]
  toRegister: string[]
  isOperator: boolean
}

export interface Survey extends Pick<ImportPreview, 'columns' | 'unknown_domains'> {
  plan: Plan
  hasTooManyHosts: boolean
}

export interface Choices extends ImportChoices {
  /** For every unknown host that has no choice of its own. */
  otherDomains?: DomainChoice | undefined
}

export async function* sourceRows({ db }: TransferContext, { id, slice_count }: ImportRow): AsyncGenerator<TableRow[]> {
  for (let position = 0; position < slice_count; position++) {
    const slice = await findSlice(db.primary, id, position)
    if (slice?.position !== position || !slice.source) throw new Refusal('link_import_changed')
    yield JSON.parse(slice.source)
    await nextTurn()
  }
}

async function columnsOf(transfer: TransferContext, source: ImportRow): Promise<ImportPreview['columns']> {
  const rows: TableRow[] = (await sourceRows(transfer, source).next()).value ?? []
  return (JSON.parse(source.column_names) as string[]).map((name, at) => ({
    name,
    example: shown(rows.find(({ cells }) => cells[at])?.cells[at] ?? ''),
  }))
}

/** It stops one past the limit. */
async function countHosts(
  transfer: TransferContext,
  source: ImportRow,
  mapping: Mapping,
): Promise<Map<string, number>> {
  const hosts = new Map<string, number>()
  for await (const rows of sourceRows(transfer, source)) {
    for (const { host } of rows.flatMap(({ cells }) => addressesOf(cellsOf(cells, mapping)))) {
      if (hosts.set(host, (hosts.get(host) ?? 0) + 1).size > MAX_HOSTS) return hosts
    }
  }
  return hosts
}

async function findUsable(
  { domains }: LinksContext,
  user: User,
  host: string | undefined,
): Promise<string | undefined> {
  const domain = await domains.find(host, user)
  return domain === DEFAULT_DOMAIN || (domain && (await domains.mayManage(user, domain))) ? domain : undefined
}

export function domainRefusal(host: string, code: string, message: string): Refusal {
  return invalidFields({ field: `domains.${host}`, code, message })
}

async function chosenDomain(
  links: LinksContext,
  user: User,
  host: string,
  choice: DomainChoice,
): Promise<string | null> {
  if (choice.action === 'skip') return null
  if (choice.action === 'map') {
    const domain = await findUsable(links, user, choice.to)
    if (domain === undefined) throw domainRefusal(host, 'unknown_domain', `${choice.to} is not one of your domains`)
    return domain
  }
  try {
    return await links.domains.claimOf(user, checkHost(host, [links.publicUrl()]))
  } catch (error) {
    if (!(error instanceof Refusal)) throw error
    throw domainRefusal(host, 'import_not_registrable', 'This cannot be a custom domain. Map it or skip it')
  }
}

/** Reads the whole file for its hosts, and changes nothing. */
export async function survey(
  transfer: TransferContext,
  { user, isOperator }: Importer,
  source: ImportRow,
  choices: Choices,
): Promise<Survey> {
  const columns = await columnsOf(transfer, source)
  const [names, examples] = [columns.map(({ name }) => name), columns.map(({ example }) => example)]
  const chosen = Object.values(choices.mapping)
  const suggested = Object.entries(suggestMapping(source.preset, names, examples))
  const mapping = { ...Object.fromEntries(suggested.filter(([, at]) => !chosen.includes(at))), ...choices.mapping }
  const dates = { order: choices.date_order, zone: choices.time_zone ?? zoneOf(source.preset) }
  const hosts = await countHosts(transfer, source, mapping)
  const plan: Plan = { mapping, dates, domains: [], toRegister: [], isOperator }
  const found: Survey = { columns, plan, unknown_domains: [], hasTooManyHosts: hosts.size > MAX_HOSTS }
  for (const [host, rows] of hosts) {
    const known = await findUsable(transfer.links, user, host)
    if (known === undefined) found.unknown_domains.push({ host, rows })
    const fallback = known === undefined ? choices.otherDomains : undefined
    const choice = Object.hasOwn(choices.domains, host) ? choices.domains[host] : fallback
    const domain = choice ? await chosenDomain(transfer.links, user, host, choice) : known
    if (domain !== undefined) plan.domains.push([host, domain])
    if (choice?.action === 'register') plan.toRegister.push(host)
  }
  return found
}

export function undecidedIn({ plan, unknown_domains }: Survey): Survey['unknown_domains'] {
  return unknown_domains.filter(({ host }) => !plan.domains.some(([decided]) => decided === host))
}

/** Refuses an import that would lose all its rows, or lose a domain without anyone having said so. */
export function requireDecided(found: Survey): void {
  const { plan, hasTooManyHosts } = found
  if (typeof plan.mapping.url !== 'number') {
    const message = 'No column is known to hold the targets. Name one "url", or map it'
    throw invalidFields({ field: 'mapping.url', code: 'import_no_url', message })
  }
  if (hasTooManyHosts) {
    const message = `A file may name ${MAX_HOSTS} short-link domains. Check which column holds the short links`
    throw invalidFields({ field: 'domains', code: 'import_too_many_hosts', limit: MAX_HOSTS, message })
  }
  const errors = undecidedIn(found).map(({ host }) => ({
    field: `domains.${host}`,
    code: 'import_undecided',
    message: 'Register, map or skip it',
  }))
  if (errors.length > 0) throw invalidFields(...errors)
}
