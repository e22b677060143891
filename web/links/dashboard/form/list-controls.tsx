import { ActionIcon, Button } from '@mantine/core'
import { type Icon, IconPlus } from '@tabler/icons-react'
import type { ReactNode } from 'react'

interface ControlProps {
  label: string
  /** Left out while there is nothing to do. The control then keeps the focus, which a disabled one would lose. */
  onClick: (() => void) | undefined
}

export function EntryButton({ label, icon: Picture, onClick }: ControlProps & { icon: Icon }): ReactNode {
  return (
    <ActionIcon
      variant="subtle"
      color="gray"
      size="lg"
      aria-label={label}
      title={label}
      aria-disabled={!onClick}
      opacity={onClick ? 1 : 0.35}
      onClick={onClick}
    >
      <Picture size={16} aria-hidden />
    </ActionIcon>
  )
}

export function AddButton({ label, onClick }: ControlProps): ReactNode {
  return (
    <Button
      variant="default"
      size="xs"
      me="auto"
      leftSection={<IconPlus size={14} aria-hidden />}
      disabled={!onClick}
      onClick={onClick}
    >
      {label}
    </Button>
  )
}
