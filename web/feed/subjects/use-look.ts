import { useSyncExternalStore } from 'react'
import { useSession } from '../../kit/session.ts'
import { createStore } from '../../kit/store.ts'

const looks = createStore<ReadonlySet<string>>(new Set())

/** Whether the reader chose to look at a spoiler. It holds wherever the post is shown, until the tab reloads. */
export function useLook(postId: string): [boolean, (isLooking: boolean) => void] {
  const key = `${useSession().user?.id} ${postId}`
  const isLooking = useSyncExternalStore(looks.subscribe, () => looks.get().has(key))
  function setLooking(wanted: boolean): void {
    const others = [...looks.get()].filter((each) => each !== key)
    looks.set(new Set(wanted ? [...others, key] : others))
  }
  return [isLooking, setLooking]
}
