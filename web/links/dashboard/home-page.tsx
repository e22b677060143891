import { Navigate } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useSession } from '../../kit/session.ts'
import { GuestPage } from './guest-page.tsx'

export function HomePage(): ReactNode {
  return useSession().user ? <Navigate to="/links" replace /> : <GuestPage />
}
