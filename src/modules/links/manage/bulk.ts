import { setImmediate as nextTurn } from 'node:timers/promises'
import pLimit from 'p-limit'
import { ERRORS, invalidFields, Refusal } from '../../../contracts/errors.ts'
import type { BulkChange, BulkResult, BulkResults, ChosenLinks, NewLinks } from '../../../contracts/links/bulk.ts'
import { NewLink } from '../../../contracts/links/links.ts'
import { MAX_TAGS } from '../../../contracts/links/tags.ts'
import { compileValidator } from '../../../platform/http/validation.ts'
import { Outage } from '../../../platform/outage.ts'
import type { User } from '../../accounts/index.ts'
import type { Caller, LinksContext } from '../context.ts'
import type { LinkAddress, LinkRow } from '../tables.ts'
import { requireLink } from './access.ts'
import { deleteLink, editLink } from './change.ts'
import { draftLink, saveDraft } from './create.ts'
import { columnsOf } from './fields.ts'
import { tagsOf } from './row.ts'

const ITEMS_AT_ONCE = 8

const validateNewLink = compileValidator({ schema: NewLink, method: 'POST', url: '/shorten' })

function parseNewLink(item: unknown): NewLink {
  const { value, error } = validateNewLink(item) as { value: NewLink; error?: Refusal }
  if (error) throw error
  return value
}

async function resultOf(work: () => Promise<BulkResult['link']>): Promise<BulkResult> {
  try {
    return { link: await work(), error: null }
  } catch (error) {
    // The caller must still learn which of the other items were done.
    const refusal = error instanceof Outage ? new Refusal('unavailable') : error
    if (!(refusal instanceof Refusal)) throw error
    const { code, message: detail, options } = refusal
    return { link: null, error: { status: ERRORS[code].status, code, detail, errors: options.errors } }
  }
}

/** Checked side by side, since screening may ask another server. Saved in order, so the first to name an alias gets it. */
export async function shortenMany(links: LinksContext, caller: Caller, { items }: NewLinks): Promise<BulkResults> {
  const inTurn = pLimit(ITEMS_AT_ONCE)
  async function check(item: unknown): Promise<[NewLink, LinkRow]> {
    // A check may await nothing real, and a hundred in a row would hold the event loop.
    await nextTurn()
    const request = parseNewLink(item)
    return [request, await draftLink(links, caller.user, request, [caller.origin])]
  }
  const checks = items.map((unseal) => inTurn(check, unseal()))
  await Promise.allSettled(checks)
  const results: BulkResult[] = []
  for (const checked of checks) results.push(await resultOf(async () => saveDraft(links, caller, ...(await checked))))
  return { items: results }
}

async function forEachChosen(
  links: LinksContext,
  user: User,
  chosen: ChosenLinks,
  work: (address: LinkAddress) => Promise<BulkResult['link']>,
): Promise<BulkResults> {
  const items = await pLimit(ITEMS_AT_ONCE).map(chosen.links, ({ short_key, domain }) =>
    resultOf(async () => work({ short_key, domain: await links.domains.resolve(domain, user) })),
  )
  return { items }
}

function tagsAfter(row: LinkRow, { add_tags = [], remove_tags = [] }: BulkChange): string[] {
  const tags = [...new Set([...tagsOf(row).filter((tag) => !remove_tags.includes(tag)), ...add_tags])]
  if (tags.length <= MAX_TAGS) return tags
  const message = `A link may have at most ${MAX_TAGS} tags`
  throw invalidFields({ field: 'add_tags', code: 'too_big', limit: MAX_TAGS, message })
}

export function changeMany(links: LinksContext, user: User, change: BulkChange): Promise<BulkResults> {
  return forEachChosen(links, user, change, async (address) =>
    editLink(links, await requireLink(links, user, address), (row) =>
      columnsOf({ ...change, tags: tagsAfter(row, change) }, row, links.clock.now()),
    ),
  )
}

export function deleteMany(links: LinksContext, user: User, chosen: ChosenLinks): Promise<BulkResults> {
  return forEachChosen(links, user, chosen, (address) => deleteLink(links, user, address).then(() => null))
}
