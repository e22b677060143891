import type { ReactNode } from 'react'
import { createStore } from './store.ts'

export interface Toast {
  message: string
  isError: boolean
}

// What the shell draws above the page. Nothing here is loaded late, since a toast must be able to report a lost connection.

export const toasts = createStore<Toast[]>([])

export const openDialog = createStore<{ element: ReactNode; cancel: () => void } | undefined>(undefined)
