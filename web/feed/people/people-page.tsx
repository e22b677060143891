import { Card } from '@mantine/core'
import { IconUserSearch } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useAddressSearch } from '../../kit/address-state.ts'
import { SearchInput } from '../../kit/search-input.tsx'
import { EmptyState } from '../../kit/states.tsx'
import { FeedPage } from '../feed-page.tsx'
import { PeopleList } from './people-list.tsx'

export function PeoplePage(): ReactNode {
  const { t } = useTranslation('feed')
  const { text, setText, q } = useAddressSearch()
  return (
    <FeedPage title={t('people.title')}>
      <SearchInput size="md" label={t('people.search')} value={text} onChange={setText} />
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
