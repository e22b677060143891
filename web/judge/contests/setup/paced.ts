/**
 * Returns a function that asks for `work` on a key. Work on one key never overlaps and rests in between, and whatever
 * is asked for meanwhile makes one more round, so a burst costs little and its last request is never lost.
 */
export function paced<Key>(work: (key: Key) => Promise<unknown>, rest: () => Promise<unknown>): (key: Key) => void {
  const busy = new Map<Key, { isAskedAgain: boolean }>()
  return async (key) => {
    const running = busy.get(key)
    if (running) {
      running.isAskedAgain = true
      return
    }
    const state = { isAskedAgain: true }
    busy.set(key, state)
    while (state.isAskedAgain) {
      state.isAskedAgain = false
      await work(key).catch(() => {})
      await rest()
    }
    busy.delete(key)
  }
}
