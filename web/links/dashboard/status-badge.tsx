import { Badge } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { LinkStatus } from '../../../src/contracts/links/links.ts'

const COLORS = { scheduled: 'blue', disabled: 'gray', expired: 'orange', exhausted: 'orange', taken_down: 'red' }

/** Nothing for a link that works. */
export function StatusBadge({ status }: { status: LinkStatus }): ReactNode {
  const { t } = useTranslation('links')
  return status !== 'active' && <Badge color={COLORS[status]}>{t(`status.${status}`)}</Badge>
}
