import { Modal } from '@mantine/core'
import { type ReactNode, useEffect } from 'react'
import { useTranslation } from 'react-i18next'
import { useWakeLock } from '../wake-lock.ts'
import { Qr } from './qr.tsx'
import classes from './share.module.css'
import type { SharedThing } from './thing.ts'

/** Where the browser refuses, the view still fills the window. */
function useFullScreen(): void {
  useEffect(() => {
    if (document.fullscreenElement) return
    const entering = document.documentElement.requestFullscreen?.()
    entering?.catch(() => {})
    return () => void entering?.then(() => document.exitFullscreen()).catch(() => {})
  }, [])
}

interface ProjectorProps {
  thing: SharedThing
  address: string
  onClose(): void
}

export function Projector({ thing, address, onClose }: ProjectorProps): ReactNode {
  const { t } = useTranslation(['share', 'shell'])
  useFullScreen()
  useWakeLock()
  // A browser tries https first, so only that scheme may be left out.
  const typed = address.replace(/^https:\/\//, '')
  // Only a short link's key is set large.
  const key = /^\/(\w+)$/.exec(new URL(address).pathname)?.[1] ?? ''
  return (
    <Modal.Root opened fullScreen onClose={onClose}>
      <Modal.Content>
        <Modal.CloseButton className={classes.leave} size="xl" aria-label={t('shell:close')} />
        <Modal.Body className={classes.stage}>
          <Qr address={address} className={classes.large} />
          <div className={classes.words}>
            <Modal.Title className={classes.title}>{thing.title}</Modal.Title>
            <p className={classes.hint}>{t('scan')}</p>
            <p className={classes.address} dir="ltr">
              <span>{typed.slice(0, typed.length - key.length)}</span>
              {key && <strong>{key}</strong>}
            </p>
            {thing.code && (
              <>
                <p className={classes.hint}>{t('code')}</p>
                <p className={classes.address}>
                  <strong>{thing.code}</strong>
                </p>
              </>
            )}
          </div>
        </Modal.Body>
      </Modal.Content>
    </Modal.Root>
  )
}
