import { Box, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { AuditEntry } from '../../src/contracts/audit.ts'
import { ProfileLink } from '../kit/profile-link.tsx'
import rows from '../kit/rows.module.css'
import { Time } from '../kit/time.tsx'
import { wordingOf } from './module-texts.tsx'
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
        {actor ? <ProfileLink person={actor} /> : t('log.automatic')} · <Time value={created_at} />
      </Text>
    </li>
  )
}

/** Show it inside `WithModuleTexts`. */
export function AuditEntries({ entries }: { entries: AuditEntry[] }): ReactNode {
  return (
    <ul className={rows.rows}>
      {entries.map((entry) => (
        <EntryRow key={entry.id} {...entry} />
      ))}
    </ul>
  )
}
