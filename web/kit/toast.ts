import { notifications } from '@mantine/notifications'
import i18next from 'i18next'
import { errorText } from './error-text.ts'

export function toast(message: string): void {
  notifications.show({ message, color: 'teal', role: 'status', closeButtonProps: { 'aria-label': i18next.t('close') } })
}

/** Fits a mutation's `onError`. */
export function toastError(error: unknown): void {
  notifications.show({
    message: errorText(error),
    color: 'red',
    autoClose: 8000,
    closeButtonProps: { 'aria-label': i18next.t('close') },
  })
}
