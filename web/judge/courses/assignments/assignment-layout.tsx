import { Outlet } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { WithAssignment } from './use-assignment.tsx'

export function AssignmentLayout(): ReactNode {
  return (
    <WithAssignment>
      <Outlet />
    </WithAssignment>
  )
}
