import { Text } from '@mantine/core'
import { type ReactNode, useMemo } from 'react'
import { useTranslation } from 'react-i18next'
import type { MAX_POST_BYTES, MAX_POST_GRAPHEMES } from '../../../src/contracts/feed/posts.ts'
import { countGraphemes } from '../../../src/contracts/graphemes.ts'

// Typed by the contract, whose values would bring Zod into the bundle.
const maxGraphemes: typeof MAX_POST_GRAPHEMES = 2000
export const maxBytes: typeof MAX_POST_BYTES = 65_536

export interface Length {
  /** Undefined for a text so long that counting it would hold up typing. */
  count: number | undefined
  /** Says that it is too long. */
  error: string | undefined
}

export function useLength(text: string): Length {
  const { t, i18n } = useTranslation('shell')
  const count = useMemo(() => (text.length > maxBytes ? undefined : countGraphemes(text.trim(), maxBytes)), [text])
  const fits = count !== undefined && count <= maxGraphemes
  return {
    count,
    error: fits ? undefined : t('fields.too_long', { limit: maxGraphemes.toLocaleString(i18n.language) }),
  }
}

export function Counter({ length: { count, error } }: { length: Length }): ReactNode {
  const { language } = useTranslation().i18n
  if (!count) return null
  return (
    <Text span size="xs" flex="none" c={error ? 'var(--mantine-color-error)' : 'dimmed'}>
      {count.toLocaleString(language)}/{maxGraphemes.toLocaleString(language)}
    </Text>
  )
}
