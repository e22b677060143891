import type { ReactNode } from 'react'

export function DeskAlerts(): ReactNode {
  return null
}
