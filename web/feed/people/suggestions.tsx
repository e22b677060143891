import { Card, Title } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Suggestion } from '../../../src/contracts/feed/people.ts'
import { usePagedList } from '../../kit/paged-list.tsx'
import { PEOPLE_LISTS } from '../cache.ts'
import { EndlessList } from '../endless-list.tsx'
import classes from './people.module.css'
import { PersonRow } from './people-list.tsx'

/** Shows nothing while there is nobody to suggest. */
export function Suggestions(): ReactNode {
  const { t, i18n } = useTranslation('feed')
  const list = usePagedList<Suggestion>(PEOPLE_LISTS, '/users/me/suggestions', {
    query: { limit: 5 },
    refetchOnWindowFocus: false,
  })
  if (list.query.isSuccess && list.items.length === 0) return null

  function explain({ reason, followed_by }: Suggestion): string {
    const names = new Intl.ListFormat(i18n.language).format(followed_by.map(({ username }) => `@${username}`))
    return t(`people.reasons.${reason}`, { names })
  }

  return (
    <Card component="section" padding={0} aria-label={t('people.suggested')}>
      <Title order={2} fz="md" className={classes.title}>
        {t('people.suggested')}
      </Title>
      <EndlessList list={list} empty={null}>
        {(person) => <PersonRow person={person} note={explain(person)} />}
      </EndlessList>
    </Card>
  )
}
