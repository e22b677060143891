import { createHash } from 'node:crypto'
import { Readable } from 'node:stream'
import { Refusal } from '../../../contracts/errors.ts'
import type { ImageSize } from '../../../contracts/feed/media.ts'
import { DAY_MS } from '../../../platform/clock.ts'
import type { Tx } from '../../../platform/db/database.ts'
import { ID_LENGTH } from '../../../platform/ids.ts'
import { defineJob } from '../../../platform/jobs/job.ts'
import type { User } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import type { FeedTables } from '../schema.ts'
import { encodeImage } from './encode.ts'
import {
  addToUsage,
  deleteImage,
  findImage,
  findUsage,
  type ImageRef,
  insertImage,
  listUnusedBefore,
  updateImage,
} from './store.ts'
import type { ImageKind, ImageRow } from './tables.ts'

const AREA = 'feed'
const LOOSE_FOR_MS = DAY_MS
const SWEEP_SLICE = 100
/** So that the quota also bounds the number of files. */
const MIN_CHARGE_BYTES = 16 * 1024

export const eraseImageJob = defineJob<ImageRef>('feed.erase-image', { priority: 'low' })

const keyOf = (file: Buffer): string => `${AREA}/${createHash('sha256').update(file).digest('hex')}`

function checkQuota({ imageQuotaBytes }: FeedContext, usedBytes: number): void {
  if (usedBytes <= imageQuotaBytes) return
  const detail = `An account's images may take ${imageQuotaBytes / 1024 ** 2} MiB. Delete posts with images to make room`
  throw new Refusal('media_quota_exceeded', detail)
}

/** The image is loose: it is erased after a day, unless `keepImage` is called for it. */
export async function storeImage(
  feed: FeedContext,
  owner: User,
  bytes: Buffer,
  kind: ImageKind,
  alt = '',
): Promise<ImageRow> {
  checkQuota(feed, (await findUsage(feed.db.primary, owner.id)) + MIN_CHARGE_BYTES)
  const { width, height, ...encoded } = await encodeImage(bytes, kind)
  const id = feed.newId()
  // Each file begins with its image's id. Equal pictures then share no file, and erasing one cannot race with another.
  const full = Buffer.concat([Buffer.from(id), encoded.full])
  const preview = Buffer.concat([Buffer.from(id), encoded.preview])
  const row: ImageRow = {
    owner_id: owner.id,
    id,
    kind,
    state: 'loose',
    post_id: null,
    width,
    height,
    full_key: keyOf(full),
    preview_key: keyOf(preview),
    size_bytes: Math.max(full.length + preview.length, MIN_CHARGE_BYTES),
    created_at: feed.clock.now(),
    alt,
  }
  // The row comes first, so that a crash leaves no file that the sweep does not know.
  await feed.db.transaction(async (tx) => {
    checkQuota(feed, await addToUsage(tx, owner.id, row.size_bytes))
    await insertImage(tx, row)
  })
  try {
    for (const file of [full, preview]) await feed.blobs.put(AREA, file)
  } catch (error) {
    await feed.db.transaction((tx) => discardImage(feed, tx, row))
    throw error
  }
  return row
}

/** Undefined unless the image is loose and of this kind. */
export function keepImage(
  tx: Tx<FeedTables>,
  { owner_id, id }: ImageRef,
  kind: ImageKind,
  post_id: string | null = null,
): Promise<ImageRow | undefined> {
  return updateImage(tx, { owner_id, id, kind, state: 'loose' }, { state: 'used', post_id })
}

/** It stops loading when the transaction commits. Its files and its share of the quota go a moment later. */
export async function discardImage(feed: FeedContext, tx: Tx<FeedTables>, { owner_id, id }: ImageRef): Promise<void> {
  if (await updateImage(tx, { owner_id, id }, { state: 'discarded' })) {
    await feed.jobs.enqueue(tx, eraseImageJob, { owner_id, id })
  }
}

export async function eraseImage({ db, blobs }: FeedContext, ref: ImageRef): Promise<void> {
  const row = await findImage(db.primary, ref)
  if (row?.state !== 'discarded') return
  for (const key of [row.full_key, row.preview_key]) await blobs.delete(key)
  await db.transaction(async (tx) => {
    if (await deleteImage(tx, row)) await addToUsage(tx, row.owner_id, -row.size_bytes)
  })
}

export async function sweepImages(feed: FeedContext, signal: AbortSignal): Promise<void> {
  let unused: ImageRef[]
  do {
    unused = await listUnusedBefore(feed.db.primary, feed.clock.now() - LOOSE_FOR_MS, SWEEP_SLICE)
    for (const ref of unused) {
      signal.throwIfAborted()
      await feed.db.transaction((tx) => updateImage(tx, { ...ref, state: 'loose' }, { state: 'discarded' }))
      await eraseImage(feed, ref)
    }
  } while (unused.length === SWEEP_SLICE)
}

async function* withoutId(file: Readable): AsyncGenerator<Uint8Array> {
  let toSkip = ID_LENGTH
  for await (const chunk of file as AsyncIterable<Uint8Array>) {
    if (chunk.length > toSkip) yield chunk.subarray(toSkip)
    toSkip = Math.max(0, toSkip - chunk.length)
  }
}

/** Its WebP. The caller has checked who may see it. */
export async function openImage({ db, blobs }: FeedContext, row: ImageRow, size: ImageSize): Promise<Readable> {
  const file = await blobs.open(row[`${size}_key`]).catch(async (error: unknown) => {
    const now = await findImage(db.primary, row)
    throw now && now.state !== 'discarded' ? error : new Refusal('media_not_found')
  })
  return Readable.from(withoutId(file), { objectMode: false }).once('close', () => file.destroy())
}
