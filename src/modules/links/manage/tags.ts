import type { Page } from '../../../contracts/common.ts'
import { Refusal } from '../../../contracts/errors.ts'
import { Tag, type TagCount, type TagProgress, type TagQuery, type TagsQuery } from '../../../contracts/links/tags.ts'
import { defineJob } from '../../../platform/jobs/job.ts'
import { badCursor, toPage } from '../../../platform/paging.ts'
import type { User } from '../../accounts/index.ts'
import type { LinksContext } from '../context.ts'
import { findTags } from '../lists/tag-store.ts'
import { findLinkPage } from '../lists/walk.ts'
import { filterFor } from './access.ts'
import { tagsOf, toStoredTags } from './row.ts'
import { updateLinks } from './write.ts'

const SLICE_LINKS = 20
const SLICES_AT_A_TIME = 25

interface Retagging {
  listId: string
  tag: string
  /** Null removes the tag. */
  name: string | null
  /** How far it has come. Links that get the tag later keep it. */
  before?: string
}

export const retagJob = defineJob<Retagging>('links.retag')

function tagInCursor(cursor: string | undefined): string {
  if (!cursor) return ''
  const tag = Buffer.from(cursor, 'base64url').toString()
  if (!Tag.safeParse(tag).success) throw badCursor()
  return tag
}

export async function listTags(links: LinksContext, user: User, query: TagsQuery): Promise<Page<TagCount>> {
  const { listId } = await filterFor(links, user, query)
  const rows = await findTags(links.db.primary, listId, tagInCursor(query.cursor), query.limit + 1)
  return toPage(
    rows,
    query.limit,
    ({ tag }) => Buffer.from(tag).toString('base64url'),
    ({ tag, link_count }) => ({ name: tag, link_count }),
  )
}

/** Changes some hundred links, and leaves the rest to a job. True if there is no rest. */
export async function retag(links: LinksContext, retagging: Retagging): Promise<boolean> {
  const { listId, tag, name } = retagging
  const replace = (tags: string[]): string[] => tags.flatMap((old) => (old === tag ? (name ?? []) : old))
  let { before } = retagging
  for (let slice = 0; slice < SLICES_AT_A_TIME; slice++) {
    const { items, next_cursor } = await findLinkPage(links, { listId, tag }, { before, limit: SLICE_LINKS })
    await links.db.transaction((tx) =>
      updateLinks(links, tx, items, (row) => ({ tags: toStoredTags(replace(tagsOf(row))) })),
    )
    if (!next_cursor) return true
    before = next_cursor
  }
  await links.db.transaction((tx) => links.jobs.enqueue(tx, retagJob, { ...retagging, before }))
  return false
}

/** Renames a tag on all links of a list, or with null takes it off them. */
export async function changeTag(
  links: LinksContext,
  user: User,
  { tag, domain }: TagQuery,
  name: string | null,
): Promise<TagProgress> {
  const { listId } = await filterFor(links, user, { domain })
  const { items } = await findLinkPage(links, { listId, tag }, { limit: 1 })
  if (items.length === 0) throw new Refusal('not_found', `No link has the tag ${tag}`)
  return { is_done: name === tag || (await retag(links, { listId, tag, name })) }
}
