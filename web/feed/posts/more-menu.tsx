import { ActionIcon, Menu } from '@mantine/core'
import { IconDots } from '@tabler/icons-react'
import type { ReactNode } from 'react'

export function MoreMenu({
  label,
  isBusy,
  children,
}: {
  label: string
  isBusy: boolean
  children: ReactNode
}): ReactNode {
  return (
    <Menu>
      <Menu.Target>
        <ActionIcon variant="subtle" color="gray" radius="xl" size={32} loading={isBusy} aria-label={label}>
          <IconDots size={18} aria-hidden />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown maw="90vw">{children}</Menu.Dropdown>
    </Menu>
  )
}
