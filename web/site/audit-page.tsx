import { Box, Card, Text } from '@mantine/core'
import { IconHistory } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { AuditEntry } from '../../src/contracts/audit.ts'
import { Page } from '../kit/page.tsx'
import { ListState, usePagedList } from '../kit/paged-list.tsx'
import rows from '../kit/rows.module.css'
import { EmptyState } from '../kit/states.tsx'
import { Time } from '../kit/time.tsx'
import { WithModuleTexts, wordingOf } from './module-texts.tsx'
import classes from './site.module.css'

function EntryRow({ actor, action, subject, reason, created_at }: AuditEntry): ReactNode {
  const { t } = useTranslation('site')
  return (
    <li className={rows.row}>
      <Box flex="1 1 280px" className={classes.text}>
        <Text size="sm">
          <Text span inherit fw={600} me="xs">
            {wordingOf('audited', action)}
          </Text>{' '}
          <bdi>{subject}</bdi>
        </Text>
        {reason && (
          <Text size="sm" c="dimmed" dir="auto">
            {reason}
          </Text>
        )}
      </Box>
      <Text size="xs" c="dimmed" className={classes.text}>
        {actor ? `@${actor.username}` : t('log.automatic')} · <Time value={created_at} />
      </Text>
    </li>
  )
}

export function AuditPage(): ReactNode {
  const { t } = useTranslation(['site', 'shell'])
  const list = usePagedList<AuditEntry>(['audit'], '/admin/audit')
  const empty = <EmptyState icon={IconHistory} title={t('log.none')} description={t('log.noneHint')} />
  return (
    <Page title={t('shell:audit')} description={t('log.description')}>
      <Card>
        <WithModuleTexts>
          {() => (
            <ListState list={list} empty={empty}>
              {(items) => (
                <ul className={`${rows.rows} ${rows.flush}`}>
                  {items.map((item) => (
                    <EntryRow key={item.id} {...item} />
                  ))}
                </ul>
              )}
            </ListState>
          )}
        </WithModuleTexts>
      </Card>
    </Page>
  )
}
