import { Box, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { useServerNow } from './contests/server-clock.ts'
import { MINUTE_MS, splitCountdown } from './contests/setup/durations.ts'
import classes from './contests/setup/setup.module.css'

const HURRY_MS = 5 * MINUTE_MS

interface CountdownProps {
  label: string
  until: string
  /** Its last minutes are red. */
  isDeadline: boolean
  isCompact?: boolean | undefined
  withDays(count: number, clock: string): string
}

/** By the server's clock. */
export function Countdown({ label, until, isDeadline, isCompact, withDays }: CountdownProps): ReactNode {
  const leftMs = Date.parse(until) - useServerNow()
  const { days, clock } = splitCountdown(leftMs)
  return (
    <Box role="timer" className={classes.clock} mod={{ compact: isCompact }}>
      <Text span size="xs" c="dimmed">
        {label}
      </Text>{' '}
      <Text span className={classes.digits} c={isDeadline && leftMs <= HURRY_MS ? 'red' : undefined}>
        {days > 0 ? withDays(days, clock) : clock}
      </Text>
    </Box>
  )
}
