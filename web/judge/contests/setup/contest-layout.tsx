import { Outlet } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { WithContest } from '../use-contest.tsx'

export function ContestLayout(): ReactNode {
  return (
    <WithContest>
      <Outlet />
    </WithContest>
  )
}
