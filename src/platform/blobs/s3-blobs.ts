import type { Readable } from 'node:stream'
import { systemClock } from '../clock.ts'
import type { S3Settings } from '../config/s3-settings.ts'
import { type Blobs, parseKey } from './blobs.ts'
import { type Draft, withDraft } from './disk.ts'
import { openLocalCopies } from './local-copies.ts'
import { checkBucket, openBucket } from './s3-bucket.ts'

function checked(key: string): string {
  parseKey(key)
  return key
}

/** `localFolder` holds downloaded copies, and uploads on their way. */
export async function openS3Blobs(settings: S3Settings, localFolder: string): Promise<Blobs> {
  await checkBucket(settings)
  const bucket = openBucket(settings)

  async function download(key: string): Promise<Readable> {
    const content = await bucket.get(key)
    if (!content) throw new Error(`The stored file ${key} is missing from the bucket ${settings.bucket}`)
    return content
  }

  const copies = await openLocalCopies({ parent: localFolder, clock: systemClock, download })
  const uploads = new Map<string, Promise<void>>()

  /** Stores hold up or refuse racing writes of one name, so callers with equal content share an upload. */
  function upload(key: string, draft: Draft): Promise<void> {
    const uploading = uploads.get(key) ?? bucket.put(key, draft).finally(() => uploads.delete(key))
    uploads.set(key, uploading)
    return uploading
  }

  return {
    storeId: `s3:${settings.bucket}/${settings.prefix}`,
    // The content passes through the disk: its name is known only at its end, and a retry must send it again.
    put: (area, content) =>
      withDraft(localFolder, content, async (draft) => {
        const key = checked(`${area}/${draft.hash}`)
        await upload(key, draft)
        return { key, sizeBytes: draft.sizeBytes }
      }),
    read: async (key) => bucket.get(checked(key)),
    open: async (key) => download(checked(key)),
    localPath: copies.pathOf,
    async delete(key) {
      await bucket.delete(checked(key))
      await copies.forget(key)
    },
    sweep: copies.trim,
  }
}
