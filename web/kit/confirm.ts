import { createElement } from 'react'
import { ConfirmDialog, type Question } from './confirm-dialog.tsx'
import { openDialog } from './overlay-state.ts'

/** The focused control, or the button of the menu that holds it, since a menu's item is gone once it is chosen. */
export function findOpener(): HTMLElement | null {
  const menuButtonId = document.activeElement?.closest('[role="menu"]')?.getAttribute('aria-labelledby')
  return menuButtonId ? document.getElementById(menuButtonId) : (document.activeElement as HTMLElement | null)
}

/** Resolves to whether the reader went ahead. */
export function askToConfirm(question: Question): Promise<boolean> {
  openDialog.get()?.cancel()
  const opener = findOpener()
  return new Promise((resolve) => {
    function onAnswer(yes: boolean): void {
      openDialog.set(undefined)
      opener?.focus({ preventScroll: true })
      resolve(yes)
    }
    openDialog.set({ element: createElement(ConfirmDialog, { ...question, onAnswer }), cancel: () => onAnswer(false) })
  })
}
