import { Box, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { AuditEntry } from '../../src/contracts/audit.ts'
import { findText } from '../kit/i18n.ts'
import { ProfileLink } from '../kit/profile-link.tsx'
import rows from '../kit/rows.module.css'
import { Time } from '../kit/time.tsx'
import { wordingOf } from './module-texts.tsx'
import classes from './site.module.css'

/** What a deleted account is called. Its mark tells one from another. */
const DEPARTED = /@~deleted-(\w+)/g

/** An invitation is logged as its role and its uses: `setter × 3`. */
function subjectOf(action: string, subject: string): string {
  if (action !== 'site.invite' && action !== 'site.revoke_invitation') return subject
  return subject.replace(/^\w+/, (role) => findText(`roles.${role}`, {}, 'accounts') ?? role)
}

function EntryRow({ actor, action, subject, reason, created_at }: AuditEntry): ReactNode {
  const { t } = useTranslation('site')
  const worded = (text: string): string => text.replace(DEPARTED, (_, mark) => t('log.departed', { mark }))
  const who = actor?.username.startsWith('~deleted-')
    ? worded(`@${actor.username}`)
    : actor && <ProfileLink person={actor} />
  return (
    <li className={rows.row}>
      <Box flex="1 1 280px" className={classes.text}>
        <Text size="sm">
          <Text span inherit fw={600} me="xs">
            {wordingOf('audited', action)}
          </Text>{' '}
          <bdi>{worded(subjectOf(action, subject))}</bdi>
        </Text>
        {reason && (
          <Text size="sm" c="dimmed" dir="auto">
            {reason}
          </Text>
        )}
      </Box>
      <Text size="xs" c="dimmed" className={classes.text}>
        {who ?? t('log.automatic')} · <Time value={created_at} />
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
