import { Card, Group, Stack, Text } from '@mantine/core'
import { IconRefresh } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Rejudge } from '../../../src/contracts/judge/rejudges.ts'
import { TextLink } from '../../kit/links.tsx'
import { Page } from '../../kit/page.tsx'
import { ListState, usePagedList } from '../../kit/paged-list.tsx'
import { ProfileLink } from '../../kit/profile-link.tsx'
import { EmptyState } from '../../kit/states.tsx'
import { Time } from '../../kit/time.tsx'
import { POLL_MS } from '../submissions/use-submission.ts'
import classes from '../table.module.css'
import { RejudgeButton } from './rejudge-button.tsx'
import { REJUDGES_KEY, Scope, Tally } from './summary.tsx'

export function RejudgesPage(): ReactNode {
  const { t } = useTranslation('judge')
  const list = usePagedList<Rejudge>(REJUDGES_KEY, '/rejudges', { refetchInterval: POLL_MS })
  const empty = <EmptyState icon={IconRefresh} title={t('rejudge.none')} description={t('rejudge.noneHint')} />
  return (
    <Page title={t('rejudge.list')} actions={<RejudgeButton filter={{}} variant="filled" />}>
      <Card>
        <ListState list={list} empty={empty}>
          {(rejudges) => (
            <Stack component="ul" m={0} p={0}>
              {rejudges.map((rejudge) => (
                <Group component="li" key={rejudge.id} justify="space-between" gap="4px 16px">
                  <div className={classes.name}>
                    <TextLink to="/rejudges/$id" params={{ id: rejudge.id }} size="sm" fw={600}>
                      <Scope rejudge={rejudge} />
                    </TextLink>
                    <Text size="xs" c="dimmed">
                      <Time value={rejudge.created_at} format="relative" />
                      {rejudge.started_by && (
                        <>
                          {' '}
                          · <ProfileLink person={rejudge.started_by} />
                        </>
                      )}
                    </Text>
                  </div>
                  <Tally rejudge={rejudge} />
                </Group>
              ))}
            </Stack>
          )}
        </ListState>
      </Card>
    </Page>
  )
}
