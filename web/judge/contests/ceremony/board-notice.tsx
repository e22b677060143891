import { Alert } from '@mantine/core'
import { IconEye, IconHourglass, IconSnowflake } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Contest } from '../../../../src/contracts/judge/contests/contests.ts'
import type { BoardView } from '../../../../src/contracts/judge/contests/scoreboard.ts'
import { useLanguage } from '../../../kit/i18n.ts'
import { formatLength } from '../setup/durations.ts'

/** What a reader must know before trusting the standings. */
export function BoardNotice({ contest, view }: { contest: Contest; view: BoardView }): ReactNode {
  const { t } = useTranslation('contests')
  const language = useLanguage()
  const notice = (color: string, icon: ReactNode, text: string): ReactNode => (
    <Alert role="status" color={color} icon={icon} py="xs">
      {text}
    </Alert>
  )
  if (contest.is_frozen && contest.freezes_at) {
    if (view === 'jury') return notice('orange', <IconEye aria-hidden />, t('ceremony.notice.jury'))
    const length = formatLength(Date.parse(contest.ends_at) - Date.parse(contest.freezes_at), language)
    return notice('blue', <IconSnowflake aria-hidden />, t('ceremony.notice.frozen', { length }))
  }
  if (contest.phase !== 'ended' || contest.finalized_at) return null
  return notice('gray', <IconHourglass aria-hidden />, t('ceremony.notice.provisional'))
}
