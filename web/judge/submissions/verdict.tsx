import { Group, Loader, Text } from '@mantine/core'
import {
  type Icon,
  IconAlertTriangle,
  IconBug,
  IconCircleCheck,
  IconCircleX,
  IconClock,
  IconCpu,
  IconFileAlert,
  IconHourglass,
  IconInbox,
  IconTool,
} from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { SubmissionStatus } from '../../../src/contracts/judge/submissions.ts'
import type { Verdict } from '../../../src/contracts/verdicts.ts'

const LOOKS: Record<Verdict, { color: string; Picture: Icon }> = {
  AC: { color: 'teal', Picture: IconCircleCheck },
  WA: { color: 'red', Picture: IconCircleX },
  PE: { color: 'red', Picture: IconCircleX },
  RE: { color: 'red', Picture: IconBug },
  TLE: { color: 'orange', Picture: IconClock },
  MLE: { color: 'orange', Picture: IconCpu },
  OLE: { color: 'orange', Picture: IconFileAlert },
  CE: { color: 'yellow', Picture: IconTool },
  JE: { color: 'gray', Picture: IconAlertTriangle },
}

interface VerdictLabelProps {
  verdict: Verdict | null
  /** Shown while it is not `done`. */
  status?: SubmissionStatus
  isWaitingForWorker?: boolean
  /** Its assignment holds results back. */
  isHeld?: boolean
  isLarge?: boolean
}

/** Always in words, beside the colour and the picture. */
export function VerdictLabel(props: VerdictLabelProps): ReactNode {
  const { verdict, status = 'done', isWaitingForWorker, isHeld, isLarge } = props
  const { t } = useTranslation('judge')
  const final = status === 'done' ? verdict : null
  const look = final && LOOKS[final]
  const isReceived = isHeld && status === 'done' && !final
  const Picture = isWaitingForWorker ? IconHourglass : isReceived ? IconInbox : look?.Picture
  const size = isLarge ? 24 : 17
  return (
    <Group component="span" gap={6} wrap="nowrap" c={look ? `var(--mantine-color-${look.color}-text)` : 'dimmed'}>
      {Picture ? (
        <Picture size={size} aria-hidden style={{ flex: 'none' }} />
      ) : (
        <Loader size={size - 4} m={2} color="gray" />
      )}
      <Text span fw={isLarge ? 650 : 600} size={isLarge ? 'lg' : 'sm'}>
        {final
          ? t(`verdicts.${final}`)
          : t(`statuses.${isWaitingForWorker ? 'noWorker' : isReceived ? 'held' : status}`)}
      </Text>
    </Group>
  )
}
