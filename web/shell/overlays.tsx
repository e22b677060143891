import { Notification } from '@mantine/core'
import { useRouter } from '@tanstack/react-router'
import { type ReactNode, useEffect, useSyncExternalStore } from 'react'
import { useTranslation } from 'react-i18next'
import { openDialog, toasts } from '../kit/overlay-state.ts'
import { dismissToast } from '../kit/toast.ts'
import classes from './layout.module.css'

/** A question is answered with no when its page or its user goes. */
export function OpenDialog(): ReactNode {
  const router = useRouter()
  useEffect(() => {
    const cancel = (): void => openDialog.get()?.cancel()
    const stop = router.subscribe('onBeforeNavigate', ({ pathChanged }) => pathChanged && cancel())
    return () => {
      stop()
      cancel()
    }
  }, [router])
  return useSyncExternalStore(openDialog.subscribe, openDialog.get)?.element
}

export function Toasts(): ReactNode {
  const { t } = useTranslation()
  return (
    <div className={classes.toasts} aria-live="polite">
      {useSyncExternalStore(toasts.subscribe, toasts.get).map((shown) => (
        <Notification
          key={shown.message}
          role={shown.isError ? 'alert' : 'status'}
          color={shown.isError ? 'red' : 'teal'}
          withBorder
          closeButtonProps={{ 'aria-label': t('close') }}
          onClose={() => dismissToast(shown)}
        >
          {shown.message}
        </Notification>
      ))}
    </div>
  )
}
