import { join } from 'node:path'
import type { Settings } from '../config/settings.ts'
import type { Blobs } from './blobs.ts'
import { openFolderBlobs } from './folder-blobs.ts'

type BlobSettings = Pick<Settings, 'dataDir' | 's3'>

/** Throws a `StartupError` if the object store cannot be used. */
export async function openBlobs({ dataDir, s3 }: BlobSettings): Promise<Blobs> {
  if (!s3) return openFolderBlobs(join(dataDir, 'files'))
  const { openS3Blobs } = await import('./s3-blobs.ts')
  return openS3Blobs(s3, join(dataDir, 'file-copies'))
}

/** Says where files are kept, or throws as `openBlobs` would. It makes nothing. */
export async function inspectBlobs({ s3 }: BlobSettings): Promise<string> {
  if (!s3) return 'in the data folder'
  const [{ checkBucket }, { bucketUrl }] = await Promise.all([import('./s3-bucket.ts'), import('./s3-request.ts')])
  await checkBucket(s3)
  return `${bucketUrl(s3)}/${s3.prefix}`
}
