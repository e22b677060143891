import { randomBytes } from 'node:crypto'
import type { LinkChange } from '../../../contracts/links/links.ts'
import type { Variant } from '../../../contracts/links/targets.ts'
import { hashPassword } from '../../accounts/index.ts'
import type { LinksContext } from '../context.ts'
import { checkTarget } from '../safety/target.ts'
import type { LinkUpdate } from '../store.ts'
import type { LinkRow } from '../tables.ts'
import { toStoredTags, variantsOf } from './row.ts'
import { timesOf } from './times.ts'

/** Returns the change with every URL that it names in its stored form, once all have passed. */
export async function withCheckedTargets(
  { screening, publicUrl }: LinksContext,
  change: LinkChange,
  otherOrigins: string[],
): Promise<LinkChange> {
  const targets: { field: string; url: string }[] = []
  function check(field: string, input: string): string {
    const url = checkTarget(input, [publicUrl(), ...otherOrigins], field)
    targets.push({ field, url })
    return url
  }
  const checked = {
    ...change,
    url: change.url && check('url', change.url),
    variants: change.variants?.map((variant, n) => ({ ...variant, url: check(`variants.${n}.url`, variant.url) })),
    rules: change.rules?.map((rule, n) => ({ ...rule, url: check(`rules.${n}.url`, rule.url) })),
  }
  if (targets.length > 0) await screening.check(targets)
  return checked
}

/** One that comes without an id continues the one that had its URL, and so keeps its results. */
function withIds(wanted: NonNullable<LinkChange['variants']>, current: Variant[]): Variant[] {
  const used = new Set(wanted.map(({ id }) => id))
  return wanted.map(({ id: given, url, weight }) => {
    const id =
      given ?? current.find((old) => old.url === url && !used.has(old.id))?.id ?? randomBytes(4).toString('hex')
    used.add(id)
    return { id, url, weight }
  })
}

const flag = (value: boolean): 0 | 1 => (value ? 1 : 0)

/** The columns that a checked change sets, but for the password. */
export function columnsOf(change: LinkChange, current: LinkRow, nowMs: number): LinkUpdate {
  const { url, title, tags, is_active, forward_query, count_clicks, force_preview, max_clicks, variants, rules } =
    change
  return {
    ...timesOf(change, current, nowMs),
    ...(url !== undefined && { target: url }),
    ...(title !== undefined && { title: title ?? '' }),
    ...(tags && { tags: toStoredTags(tags) }),
    ...(is_active !== undefined && { is_active: flag(is_active) }),
    ...(forward_query !== undefined && { forward_query: flag(forward_query) }),
    ...(count_clicks !== undefined && { counts_clicks: flag(count_clicks) }),
    ...(force_preview !== undefined && { forces_preview: flag(force_preview) }),
    ...(max_clicks !== undefined && { max_clicks }),
    ...(max_clicks === null && { used_clicks: 0 }),
    ...(variants && { variants: JSON.stringify(withIds(variants, variantsOf(current))) }),
    ...(rules && { rules: JSON.stringify(rules) }),
  }
}

/** Hashing is slow, so it comes before the transaction. */
export async function passwordColumnOf({ password }: LinkChange): Promise<LinkUpdate> {
  return password === undefined ? {} : { password_hash: password && (await hashPassword(password)) }
}
