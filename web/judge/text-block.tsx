import { Box, Group, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import classes from './text-block.module.css'

interface TextBlockProps {
  label: string
  /** Beside the label. */
  actions?: ReactNode
  children: ReactNode
}

/** A program's input or output, exactly as it is. */
export function TextBlock({ label, actions, children }: TextBlockProps): ReactNode {
  return (
    <div className={classes.block}>
      <Group className={classes.label} justify="space-between" gap="xs" wrap="nowrap">
        <Text size="xs" fw={600} c="dimmed">
          {label}
        </Text>
        {actions}
      </Group>
      <Box component="pre" className={classes.text} tabIndex={0} role="group" aria-label={label}>
        {children}
      </Box>
    </div>
  )
}

/** Side by side where there is room. */
export function TextBlocks({ children }: { children: ReactNode }): ReactNode {
  return <div className={classes.blocks}>{children}</div>
}
