import type { InfiniteData, QueryKey } from '@tanstack/react-query'
import type { Page } from '../../src/contracts/common.ts'
import type { Profile } from '../../src/contracts/feed/people.ts'
import type { Post } from '../../src/contracts/feed/posts.ts'
import { queryClient } from '../kit/query-client.ts'

export const POST_LISTS = ['feed', 'posts']
export const POSTS = ['feed', 'post']
export const PEOPLE_LISTS = ['feed', 'people']
export const PROFILES = ['feed', 'profile']

function changeLists<Item>(queryKey: QueryKey, change: (items: Item[]) => Item[]): void {
  queryClient.setQueriesData<InfiniteData<Page<Item>>>(
    { queryKey },
    (list) => list && { ...list, pages: list.pages.map((page) => ({ ...page, items: change(page.items) })) },
  )
}

async function reload(...keys: QueryKey[]): Promise<void> {
  await Promise.all(keys.map((queryKey) => queryClient.invalidateQueries({ queryKey })))
}

export function afterPublishing(): Promise<void> {
  return reload(POST_LISTS, PROFILES)
}

export function afterDeleting({ id }: Post): Promise<void> {
  changeLists<Post>(POST_LISTS, (posts) => posts.filter((post) => post.id !== id))
  queryClient.removeQueries({ queryKey: [...POSTS, id] })
  return reload(PROFILES)
}

/** The person keeps their row in a list that is in view, so that an unfollow can be undone there. */
export function afterFollowChange({ id }: Profile, follow_state: Profile['follow_state']): Promise<void> {
  changeLists<Profile>(PEOPLE_LISTS, (people) =>
    people.map((each) => (each.id === id ? { ...each, follow_state } : each)),
  )
  for (const queryKey of [POST_LISTS, POSTS]) queryClient.removeQueries({ queryKey, type: 'inactive' })
  return reload(POST_LISTS, PROFILES)
}
