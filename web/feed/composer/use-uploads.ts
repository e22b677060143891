import { useEffect, useRef, useState } from 'react'
import { flushSync } from 'react-dom'
import { useTranslation } from 'react-i18next'
import type { IMAGE_TYPES, MAX_IMAGE_BYTES, MAX_POST_IMAGES, Media } from '../../../src/contracts/feed/media.ts'
import { api } from '../../kit/api.ts'
import { errorText } from '../../kit/error-text.ts'
import { fieldErrors } from '../../kit/form.tsx'
import { randomKey } from '../../kit/random-key.ts'

export const maxImages: typeof MAX_POST_IMAGES = 4
export const imageTypes: typeof IMAGE_TYPES = ['image/jpeg', 'image/png', 'image/webp', 'image/gif', 'image/avif']
const maxImageBytes: typeof MAX_IMAGE_BYTES = 16 * 1024 ** 2

export interface Upload {
  key: string
  name: string
  /** From 0 to 1. */
  share: number
  cancel(): void
}

export interface Uploads {
  pending: Upload[]
  /** Why files of the last batch were left out. */
  refusals: string[]
  room: number
  add(files: File[]): void
  clearRefusals(): void
}

/** Sends one file at a time, so that images keep the order in which they were chosen. */
export function useUploads(attachedCount: number, onUploaded: (media: Media) => void): Uploads {
  const { t } = useTranslation('feed')
  const [pending, setPending] = useState<Upload[]>([])
  const [refusals, setRefusals] = useState<string[]>([])
  const queue = useRef(Promise.resolve())
  const latest = useRef({ pending, onUploaded })
  latest.current = { pending, onUploaded }
  const room = maxImages - attachedCount - pending.length

  // An answer that came after the composer had gone would write its old draft over a newer one.
  useEffect(
    () => () => {
      for (const upload of latest.current.pending) upload.cancel()
    },
    [],
  )

  const refuse = (text: string): void => setRefusals((earlier) => [...new Set([...earlier, text])])

  function enqueue(file: File): void {
    const key = randomKey()
    const stop = new AbortController()
    const forget = (): void => setPending((all) => all.filter((each) => each.key !== key))
    const onProgress = (share: number): void =>
      setPending((all) => all.map((each) => (each.key === key ? { ...each, share } : each)))
    stop.signal.addEventListener('abort', forget)
    setPending((all) => [...all, { key, name: file.name, share: 0, cancel: () => stop.abort() }])

    queue.current = queue.current.then(async () => {
      if (stop.signal.aborted) return
      const body = new FormData()
      body.append('file', file)
      try {
        const media = await api.post<Media>('/media', body, { signal: stop.signal, onProgress })
        // At once, or a keystroke in between would save the draft without the image.
        if (!stop.signal.aborted) flushSync(() => latest.current.onUploaded(media))
      } catch (error) {
        if (!stop.signal.aborted) refuse(`${file.name}: ${fieldErrors(error).file ?? errorText(error)}`)
      }
      forget()
    })
  }

  function add(files: File[]): void {
    setRefusals([])
    const fitting = files.filter((file) => file.size <= maxImageBytes)
    for (const { name } of files.filter((file) => !fitting.includes(file)))
      refuse(`${name}: ${t('images.tooLarge', { limit: maxImageBytes / 1024 ** 2 })}`)
    if (fitting.length > room) refuse(t('images.tooMany', { limit: maxImages }))
    for (const file of fitting.slice(0, room)) enqueue(file)
  }

  return { pending, refusals, room, add, clearRefusals: () => setRefusals([]) }
}
