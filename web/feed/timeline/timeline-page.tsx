import { Alert, Button, Card, Group, Tabs } from '@mantine/core'
import { IconAlertTriangle, IconUsersPlus } from '@tabler/icons-react'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { ButtonLink } from '../../kit/links.tsx'
import { EmptyState } from '../../kit/states.tsx'
import { readStored, writeStored } from '../../kit/storage.ts'
import { Composer } from '../composer/composer.tsx'
import { EndlessList } from '../endless-list.tsx'
import shared from '../feed.module.css'
import { FeedPage } from '../feed-page.tsx'
import { Suggestions } from '../people/suggestions.tsx'
import { NewsHint } from './news-hint.tsx'
import { TimelineRow } from './timeline-row.tsx'
import { type Order, type Timeline, useTimeline } from './use-timeline.ts'

const ORDERS: Order[] = ['ranked', 'latest']
const ORDER_KEY = 'tokiba:feed-order'

const orderNamed = (name: string | null): Order => ORDERS.find((order) => order === name) ?? 'ranked'

function Posts({ timeline, order }: { timeline: Timeline; order: Order }): ReactNode {
  const { t } = useTranslation(['feed', 'shell'])
  const empty = (
    <EmptyState
      icon={IconUsersPlus}
      color="brand"
      title={t('timeline.empty')}
      description={t('timeline.emptyHint')}
      action={<ButtonLink to="/feed/people">{t('timeline.findPeople')}</ButtonLink>}
    />
  )
  const end = (
    <>
      <div>{t(timeline.isDegraded ? 'timeline.degradedEnd' : 'timeline.end')}</div>
      <Group justify="center" gap="xs" mt="xs">
        <Button variant="default" size="xs" radius="xl" onClick={timeline.refresh}>
          {t('timeline.startOver')}
        </Button>
        <ButtonLink to="/feed/people" variant="light" size="xs" radius="xl">
          {t('timeline.findPeople')}
        </ButtonLink>
      </Group>
    </>
  )
  return (
    <>
      <NewsHint timeline={timeline} />
      {timeline.isDegraded && (
        <Alert color="yellow" role="status" radius={0} py="xs" icon={<IconAlertTriangle aria-hidden />}>
          <Group justify="space-between" gap="xs">
            {t('timeline.degraded')}
            <Button variant="default" size="compact-xs" h={24} onClick={timeline.refresh}>
              {t('shell:retry')}
            </Button>
          </Group>
        </Alert>
      )}
      <EndlessList list={timeline} empty={empty} end={end}>
        {(item) => <TimelineRow item={item} isRanked={order === 'ranked'} />}
      </EndlessList>
    </>
  )
}

export function TimelinePage(): ReactNode {
  const { t } = useTranslation('feed')
  const [order, setOrder] = useState(() => orderNamed(readStored(ORDER_KEY)))
  const timeline = useTimeline(order)
  const hasEnded = timeline.query.isSuccess && !timeline.query.hasNextPage

  function choose(name: string | null): void {
    if (name === order) timeline.refresh()
    setOrder(orderNamed(name))
    writeStored(ORDER_KEY, name)
  }

  return (
    <FeedPage title={t('timeline.title')}>
      <Card padding={0} className={shared.unclipped}>
        <Composer />
      </Card>
      <Card padding={0} className={shared.unclipped}>
        <Tabs value={order} onChange={choose} classNames={{ tab: shared.tab }}>
          <Tabs.List grow aria-label={t('timeline.order')}>
            {ORDERS.map((each) => (
              <Tabs.Tab key={each} value={each}>
                {t(`timeline.orders.${each}`)}
              </Tabs.Tab>
            ))}
          </Tabs.List>
          <Tabs.Panel key={order} value={order}>
            <Posts timeline={timeline} order={order} />
          </Tabs.Panel>
        </Tabs>
      </Card>
      {hasEnded && <Suggestions />}
    </FeedPage>
  )
}
