import { useEffect } from 'react'

/** Keeps the screen on. Browsers allow that only over HTTPS, and end it whenever the tab is hidden. */
export function useWakeLock(): void {
  useEffect(() => {
    let held: Promise<WakeLockSentinel | undefined> | undefined
    const hold = (): void => {
      if (!document.hidden) held = navigator.wakeLock?.request().catch(() => undefined)
    }
    hold()
    document.addEventListener('visibilitychange', hold)
    return () => {
      document.removeEventListener('visibilitychange', hold)
      void held?.then((lock) => lock?.release())
    }
  }, [])
}
