import { Card, Title } from '@mantine/core'
import { IconUserSearch } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useAddressSearch } from '../../kit/address-state.ts'
import { SearchInput } from '../../kit/search-input.tsx'
import { EmptyState } from '../../kit/states.tsx'
import { FeedPage } from '../feed-page.tsx'
import classes from './people.module.css'
import { PeopleList } from './people-list.tsx'
import { Suggestions } from './suggestions.tsx'
import { WaitingRequests } from './waiting-requests.tsx'

export function PeoplePage(): ReactNode {
  const { t } = useTranslation('feed')
  const { text, setText, q } = useAddressSearch()
  return (
    <FeedPage title={t('people.title')}>
      <SearchInput size="md" label={t('people.search')} value={text} onChange={setText} />
      {!q && <WaitingRequests />}
      {!q && <Suggestions />}
      <Card component="section" padding={0} aria-label={t(q ? 'people.matches' : 'people.everyone')}>
        <Title order={2} fz="md" className={classes.title}>
          {t(q ? 'people.matches' : 'people.everyone')}
        </Title>
        <PeopleList
          path="/users"
          q={q}
          empty={<EmptyState icon={IconUserSearch} title={t('people.none')} description={t('people.noneHint')} />}
        />
      </Card>
    </FeedPage>
  )
}
