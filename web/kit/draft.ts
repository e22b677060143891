import { useCallback, useEffect, useState } from 'react'
import { useSession } from './session.ts'
import { readStored, storedKeys, writeStored } from './storage.ts'

const PREFIX = 'tokiba:draft:'
const MAX_DRAFTS = 200

interface Draft<Value> {
  savedAtMs: number
  value: Value
}

function read<Value>(storageKey: string): Draft<Value> | null {
  try {
    return JSON.parse(readStored(storageKey) ?? 'null')
  } catch {
    return null
  }
}

function makeRoom(): void {
  const keys = storedKeys(PREFIX)
  if (keys.length < MAX_DRAFTS) return
  const ages = keys.map((key) => ({ key, savedAtMs: read(key)?.savedAtMs ?? 0 }))
  for (const { key } of ages.sort((a, b) => b.savedAtMs - a.savedAtMs).slice(MAX_DRAFTS - 1)) writeStored(key, null)
}

/**
 * State that survives a reload, kept in this browser for each user and key: `[value, set, discard, outsideEdits]`.
 * The value is `initial` until something is set. What a guest began follows them through the login. Tabs share it, so
 * that a stale one never writes over a newer draft; `outsideEdits` counts the changes that came from another.
 */
export function useDraft<Value>(key: string, initial: Value): [Value, (value: Value) => void, () => void, number] {
  const guestKey = `${PREFIX}guest:${key}`
  const ownKey = `${PREFIX}${useSession().user?.id ?? 'guest'}:${key}`
  const load = (): { ownKey: string; draft: Draft<Value> | null } => ({ ownKey, draft: read(ownKey) ?? read(guestKey) })

  let [state, setState] = useState(load)
  if (state.ownKey !== ownKey) {
    state = load()
    setState(state)
  }

  const [outsideEdits, setOutsideEdits] = useState(0)
  useEffect(() => {
    function follow(event: StorageEvent): void {
      if (event.key !== ownKey) return
      setState({ ownKey, draft: read(ownKey) })
      setOutsideEdits((count) => count + 1)
    }
    addEventListener('storage', follow)
    return () => removeEventListener('storage', follow)
  }, [ownKey])

  const save = useCallback(
    (draft: Draft<Value> | null) => {
      if (draft && readStored(ownKey) === null) makeRoom()
      if (guestKey !== ownKey) writeStored(guestKey, null)
      writeStored(ownKey, draft && JSON.stringify(draft))
      setState({ ownKey, draft })
    },
    [ownKey, guestKey],
  )
  const set = useCallback((value: Value) => save({ savedAtMs: Date.now(), value }), [save])
  const discard = useCallback(() => save(null), [save])
  return [state.draft ? state.draft.value : initial, set, discard, outsideEdits]
}
