import { Modal, type ModalProps } from '@mantine/core'
import type { ReactNode } from 'react'

/** Open while it has children. It stays mounted, so that it can give the focus back. */
export function Dialog({ children, ...props }: Omit<ModalProps, 'opened'>): ReactNode {
  return (
    <Modal opened={Boolean(children)} transitionProps={{ exitDuration: 0 }} closeOnClickOutside={false} {...props}>
      {children}
    </Modal>
  )
}
