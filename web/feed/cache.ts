import type { InfiniteData, QueryKey } from '@tanstack/react-query'
import type { Page } from '../../src/contracts/common.ts'
import type { Post } from '../../src/contracts/feed/posts.ts'
import type { FeedItem, FeedPage } from '../../src/contracts/feed/timeline.ts'
import { queryClient } from '../kit/query-client.ts'

export const POST_LISTS = ['feed', 'posts']
export const POSTS = ['feed', 'post']
export const COMMENTS = ['feed', 'comments']
export const LIKERS = ['feed', 'likers']
export const PEOPLE_LISTS = ['feed', 'people']
export const PROFILES = ['feed', 'profile']
/** Outside `feed`, and changed only in place: to load a timeline again is to lose the reader's place in it. */
export const TIMELINES = ['timeline']

export interface TimelineItem extends FeedItem {
  isDismissed?: boolean
}

export interface TimelinePart extends FeedPage {
  items: TimelineItem[]
  /** The reader has since done something that a fresh timeline would show. */
  isOutdated?: boolean
  /** When it was read in place of a page whose cursor had expired. */
  restartedAtMs?: number
}

/** An answer on its way would undo the change, so it is made again afterwards, and must be safe to repeat. */
function changeCached<Data>(queryKey: QueryKey, change: (data: Data) => Data): void {
  for (const query of queryClient.getQueryCache().findAll({ queryKey })) {
    const apply = (): void => void queryClient.setQueryData<Data>(query.queryKey, (data) => data && change(data))
    apply()
    if (query.state.fetchStatus === 'fetching') query.promise?.then(apply, () => {})
  }
}

export function changePages<Part>(key: QueryKey, change: (page: Part, index: number, all: Part[]) => Part): void {
  changeCached<InfiniteData<Part>>(key, (list) => ({ ...list, pages: list.pages.map(change) }))
}

export function dropItems<Item>(key: QueryKey, isGone: (item: Item) => boolean): void {
  changePages<Page<Item>>(key, (page) => ({ ...page, items: page.items.filter((item) => !isGone(item)) }))
}

export function changeListedPost(id: string, part: Partial<TimelineItem>): void {
  const change = (post: Post): Post => (post.id === id ? { ...post, ...part } : post)
  for (const key of [TIMELINES, POST_LISTS])
    changePages<Page<Post>>(key, (page) => ({ ...page, items: page.items.map(change) }))
}

/** Wherever the post is shown. */
export function changePost(id: string, part: Partial<Post>): void {
  changeListedPost(id, part)
  changeCached<Post>([...POSTS, id], (post) => ({ ...post, ...part }))
}

export function afterPublishing(post: Post): void {
  const added: TimelineItem = { ...post, reason: { source: 'own', signals: [] } }
  changePages<TimelinePart>(TIMELINES, (page, index) =>
    index === 0 ? { ...page, items: [added, ...page.items.filter(({ id }) => id !== post.id)] } : page,
  )
  for (const queryKey of [POST_LISTS, PROFILES]) void queryClient.invalidateQueries({ queryKey })
}

/** For a post that was deleted, or that the server no longer shows to this reader. */
export function dropPost(id: string): void {
  for (const key of [TIMELINES, POST_LISTS]) dropItems<Post>(key, (post) => post.id === id)
}

export function afterDeleting({ id }: Post): Promise<void> {
  dropPost(id)
  queryClient.removeQueries({ queryKey: [...POSTS, id] })
  return queryClient.invalidateQueries({ queryKey: PROFILES })
}

export function dropAuthor(personId: string): void {
  dropItems<Post>(TIMELINES, (post) => post.author.id === personId)
}

export function offerRefresh(): void {
  changePages<TimelinePart>(TIMELINES, (page) => ({ ...page, isOutdated: true }))
}
