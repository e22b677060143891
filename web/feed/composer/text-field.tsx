import { Box, Text, Textarea, type TextareaProps } from '@mantine/core'
import { useDebouncedValue } from '@mantine/hooks'
import { useQuery } from '@tanstack/react-query'
import { type KeyboardEvent, type ReactNode, useId, useMemo, useRef, useState } from 'react'
import { flushSync } from 'react-dom'
import { useTranslation } from 'react-i18next'
import type { Page } from '../../../src/contracts/common.ts'
import type { Profile } from '../../../src/contracts/feed/people.ts'
import { api } from '../../kit/api.ts'
import { PersonAvatar } from '../../kit/avatar.tsx'
import classes from './composer.module.css'
import { maxBytes } from './length.tsx'
import { completeMention, findTypedMention } from './mention.ts'

const SEARCHED = 20
const SUGGESTED = 5
const TYPING_PAUSE_MS = 150

/** The name itself first, then names that begin with it, and among equals the people whom the reader follows. */
function closeness({ username, follow_state }: Profile, query: string): number {
  const name = username.toLowerCase()
  return Number(name === query) * 4 + Number(name.startsWith(query)) * 2 + Number(follow_state === 'following')
}

function useSuggestions(typed: string): Profile[] {
  const query = typed.toLowerCase()
  const [q] = useDebouncedValue(query, TYPING_PAUSE_MS)
  const { data } = useQuery({
    queryKey: ['feed', 'mentions', q],
    queryFn: ({ signal }) => api.get<Page<Profile>>('/users', { query: { q, limit: SEARCHED }, signal }),
    enabled: q !== '',
    placeholderData: (earlier) => earlier,
    staleTime: 60_000,
  })
  if (!query || !data) return []
  // The answer may be to an earlier keystroke, and Enter must never pick someone who does not match.
  return data.items
    .filter((person) => !person.blocked && `${person.username} ${person.display_name}`.toLowerCase().includes(query))
    .toSorted((a, b) => closeness(b, query) - closeness(a, query))
    .slice(0, SUGGESTED)
}

interface TextFieldProps extends Omit<TextareaProps, 'value' | 'onChange'> {
  value: string
  onChange(text: string): void
}

/** Suggests people after an @. Ctrl+Enter or ⌘+Enter submits its form. */
export function TextField({ value, onChange, ...props }: TextFieldProps): ReactNode {
  const { t } = useTranslation('feed')
  const listId = useId()
  const field = useRef<HTMLTextAreaElement>(null)
  const [caret, setCaret] = useState(0)
  const [chosen, setChosen] = useState(0)
  const [isClosed, setClosed] = useState(true)
  const typed = useMemo(
    () => (isClosed || value.length > maxBytes ? undefined : findTypedMention(value, caret)),
    [isClosed, value, caret],
  )
  const people = useSuggestions(typed?.query ?? '')
  const active = people[chosen] ?? people[0]

  function pick({ username }: Profile): void {
    if (!typed) return
    const completed = completeMention(value, typed, username)
    flushSync(() => onChange(completed.text))
    field.current?.setSelectionRange(completed.caret, completed.caret)
    setClosed(true)
  }

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void {
    const { key } = event
    if (event.nativeEvent.isComposing) return
    if (key === 'Enter' && (event.ctrlKey || event.metaKey)) {
      setClosed(true)
      event.currentTarget.form?.requestSubmit()
    } else if (!active || event.shiftKey) return
    else if (key === 'ArrowDown') setChosen((chosen + 1) % people.length)
    else if (key === 'ArrowUp') setChosen((chosen + people.length - 1) % people.length)
    else if (key === 'Enter' || key === 'Tab') pick(active)
    else if (key === 'Escape') setClosed(true)
    else return
    event.preventDefault()
  }

  return (
    <Box pos="relative">
      <Textarea
        ref={field}
        size="md"
        autosize
        maxRows={14}
        dir="auto"
        errorProps={{ role: 'alert' }}
        {...props}
        value={value}
        aria-autocomplete="list"
        aria-controls={active && listId}
        aria-activedescendant={active && `${listId}-${active.id}`}
        // Escape closes the suggestions, and not the dialog around them.
        data-mantine-stop-propagation={active && true}
        onChange={({ currentTarget }) => {
          onChange(currentTarget.value)
          setCaret(currentTarget.selectionEnd)
          setChosen(0)
          setClosed(false)
        }}
        onSelect={({ currentTarget }) => setCaret(currentTarget.selectionEnd)}
        onBlur={() => setClosed(true)}
        onKeyDown={onKeyDown}
      />
      {active && (
        <div id={listId} role="listbox" aria-label={t('composer.suggestions')} className={classes.suggestions}>
          {people.map((person) => (
            <Box
              key={person.id}
              id={`${listId}-${person.id}`}
              role="option"
              aria-selected={person === active}
              className={classes.suggestion}
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => pick(person)}
            >
              <PersonAvatar person={person} size={26} />
              <Text component="bdi" size="sm" fw={600} truncate>
                {person.display_name}
              </Text>{' '}
              <Text span size="sm" c="dimmed" truncate>
                @{person.username}
              </Text>
            </Box>
          ))}
        </div>
      )}
    </Box>
  )
}
