import type { ReactElement } from 'react'
import { findOpener } from './confirm.ts'
import { openDialog } from './overlay-state.ts'

/** Shows a dialog that outlives the menu it was opened from. Closing it gives the focus back. */
export function showDialog(draw: (close: () => void) => ReactElement): void {
  openDialog.get()?.cancel()
  const opener = findOpener()
  const dialog = { element: draw(close), cancel: close }
  function close(): void {
    if (openDialog.get() !== dialog) return
    openDialog.set(undefined)
    opener?.focus({ preventScroll: true })
  }
  openDialog.set(dialog)
}
