import { type Query, type UseQueryResult, useQuery } from '@tanstack/react-query'
import type { Page } from '../../../src/contracts/common.ts'
import type { Profile, RequestCount } from '../../../src/contracts/feed/people.ts'
import { api, apiPath } from '../../kit/api.ts'
import { queryClient } from '../../kit/query-client.ts'
import { changePages, dropAuthor, offerRefresh, PEOPLE_LISTS, PROFILES } from '../cache.ts'
import { OWN_AVATAR } from '../own-avatar.tsx'

export type RelationChange = Partial<Profile> & Pick<Profile, 'id'>
/** On the person's posts, for this reader. */
export type Effect = 'hides' | 'shows'

const ABOUT_PEOPLE = [PEOPLE_LISTS[1], PROFILES[1]]
/** Names what is spared, so that a new kind of query is covered without being listed. */
const POSTS_AND_REACTIONS = {
  queryKey: ['feed'],
  predicate: ({ queryKey }: Query) => !ABOUT_PEOPLE.some((kind) => kind === queryKey[1]),
}

export function useProfile(name: string): UseQueryResult<Profile> {
  return useQuery({
    queryKey: [...PROFILES, name],
    async queryFn({ signal }) {
      const profile = await api.get<Profile>(apiPath`/users/${name}`, { signal })
      if (profile.blocks_me) dropAuthor(profile.id)
      return profile
    },
    // The form takes its values once, so it must not begin with old ones.
    ...(name === 'me' && { gcTime: 0 }),
  })
}

export function useRequestCount(): number {
  const query = useQuery({
    // No username holds a space.
    queryKey: [...PROFILES, 'request count'],
    queryFn: () => api.get<RequestCount>('/users/me/follow-request-count'),
  })
  return query.data?.count ?? 0
}

/** The person keeps their row in a list that is in view, so that the change can be undone there. */
function applyChange(change: RelationChange, effect: Effect | undefined): void {
  const changed = <Item extends { id: string }>(item: Item): Item =>
    item.id === change.id ? { ...item, ...change } : item
  queryClient.removeQueries({ queryKey: ['feed'], type: 'inactive' })
  queryClient.setQueriesData<Profile>({ queryKey: PROFILES }, (profile) => profile && changed(profile))
  changePages<Page<Profile>>(PEOPLE_LISTS, (page) => ({ ...page, items: page.items.map(changed) }))
  void queryClient.invalidateQueries({ queryKey: PROFILES })
  void queryClient.invalidateQueries({ queryKey: [...PEOPLE_LISTS, `/users/${change.id}/followers`] })
  if (effect === 'hides') dropAuthor(change.id)
  if (effect === 'shows') offerRefresh()
  // Reloading would go on showing the old posts meanwhile, and for good if it failed.
  if (effect === 'hides') void queryClient.resetQueries(POSTS_AND_REACTIONS)
  else void queryClient.invalidateQueries(POSTS_AND_REACTIONS)
}

const otherTabs = new BroadcastChannel('tokiba.feed.relations')
otherTabs.onmessage = ({ data }: MessageEvent<Parameters<typeof applyChange>>) => applyChange(...data)

export function afterRelationChange(change: RelationChange, effect: Effect | undefined): void {
  applyChange(change, effect)
  otherTabs.postMessage([change, effect])
}

/** Posts and lists show the name and the avatar too. */
export function afterEditingProfile(): Promise<void> {
  offerRefresh()
  void queryClient.invalidateQueries({ queryKey: OWN_AVATAR })
  queryClient.removeQueries({ queryKey: ['feed'], type: 'inactive' })
  return queryClient.invalidateQueries({ queryKey: ['feed'] })
}
