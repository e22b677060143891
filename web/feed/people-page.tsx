import { Card } from '@mantine/core'
import { useDebouncedCallback } from '@mantine/hooks'
import { IconUserSearch } from '@tabler/icons-react'
import { useNavigate, useSearch } from '@tanstack/react-router'
import { type ReactNode, useEffect, useRef } from 'react'
import { useTranslation } from 'react-i18next'
import { SearchInput } from '../kit/search-input.tsx'
import { EmptyState } from '../kit/states.tsx'
import { FeedPage } from './feed-page.tsx'
import { PeopleList } from './people-list.tsx'

const TYPING_PAUSE_MS = 250

export function PeoplePage(): ReactNode {
  const { t } = useTranslation('feed')
  const navigate = useNavigate()
  // In the address, so that Back from a profile returns to the same results.
  const { q = '' } = useSearch({ from: '/feed/people' })
  const search = useDebouncedCallback((text: string) => {
    void navigate({ to: '/feed/people', search: { q: text.trim() || undefined }, replace: true })
  }, TYPING_PAUSE_MS)

  const input = useRef<HTMLInputElement>(null)
  useEffect(() => {
    if (input.current && input.current !== document.activeElement) input.current.value = q
  }, [q])

  return (
    <FeedPage title={t('people.title')}>
      <SearchInput ref={input} size="md" label={t('people.search')} defaultValue={q} onChange={search} />
      <Card padding={0}>
        <PeopleList
          path="/users"
          q={q}
          empty={<EmptyState icon={IconUserSearch} title={t('people.none')} description={t('people.noneHint')} />}
        />
      </Card>
    </FeedPage>
  )
}
