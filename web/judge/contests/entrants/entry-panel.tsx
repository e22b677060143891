import type { ReactNode } from 'react'

export function EntryPanel(): ReactNode {
  return null
}
