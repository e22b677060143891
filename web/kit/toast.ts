import { errorText } from './error-text.ts'
import { type Toast, toasts } from './overlay-state.ts'

const MAX_TOASTS = 3
const SUCCESS_SHOWN_MS = 5000
const ERROR_SHOWN_MS = 12_000

export function dismissToast(shown: Toast): void {
  toasts.set(toasts.get().filter((each) => each !== shown))
}

function show(added: Toast): void {
  toasts.set([...toasts.get().filter(({ message }) => message !== added.message), added].slice(-MAX_TOASTS))
  setTimeout(() => dismissToast(added), added.isError ? ERROR_SHOWN_MS : SUCCESS_SHOWN_MS)
}

export function toast(message: string): void {
  show({ message, isError: false })
}

export function toastFailure(message: string): void {
  show({ message, isError: true })
}

/** Fits a mutation's `onError`. */
export function toastError(error: unknown): void {
  toastFailure(errorText(error))
}
