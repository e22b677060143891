import { useDebouncedCallback } from '@mantine/hooks'
import { useLocation, useRouter } from '@tanstack/react-router'
import { useState } from 'react'

const TYPING_PAUSE_MS = 250

/** State that is kept in the address, so that Back, a reload and a shared link keep it. Empty when it is not set. */
export function useAddressState(name: string): [string, (value: string) => void] {
  const router = useRouter()
  const location = useLocation()
  // The location moves on while the next page loads, and this one should not change meanwhile.
  const [pathname] = useState(location.pathname)
  const found = String((location.search as Record<string, unknown>)[name] ?? '')
  const [value, setValue] = useState(found)
  if (location.pathname === pathname && found !== value) setValue(found)

  function set(next: string): void {
    const { pathname: now, search } = router.state.location
    if (now !== pathname) return
    void router.navigate({
      to: '.',
      search: { ...search, [name]: next || undefined },
      replace: true,
      resetScroll: false,
    })
  }
  return [value, set]
}

/** One of `choices`, the first unless the address names another. */
export function useAddressChoice<Choice extends string>(
  name: string,
  choices: readonly [Choice, ...Choice[]],
): [Choice, (choice: string | null) => void] {
  const [value, set] = useAddressState(name)
  return [
    choices.find((choice) => choice === value) ?? choices[0],
    (choice) => set(choice === choices[0] ? '' : (choice ?? '')),
  ]
}

export interface AddressSearch {
  /** What the field shows. */
  text: string
  setText(text: string): void
  /** What to search for: the text, once typing has paused. */
  q: string
}

export function useAddressSearch(name = 'q'): AddressSearch {
  const [q, setQ] = useAddressState(name)
  const [field, setField] = useState({ text: q, q, sent: q })
  // A change that did not come from this field, such as Back, replaces its text.
  if (field.q !== q) setField({ text: q === field.sent ? field.text : q, q, sent: q })
  const send = useDebouncedCallback((sent: string) => {
    setField((before) => ({ ...before, sent }))
    setQ(sent)
  }, TYPING_PAUSE_MS)
  return {
    text: field.text,
    setText(text) {
      setField((before) => ({ ...before, text }))
      send(text.trim())
    },
    q,
  }
}
