import { Outlet } from '@tanstack/react-router'
import type { ReactNode } from 'react'

export function AssignmentLayout(): ReactNode {
  return <Outlet />
}
