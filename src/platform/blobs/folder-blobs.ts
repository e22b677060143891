import { createHash } from 'node:crypto'
import { open, rename, stat } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { type Blobs, parseKey } from './blobs.ts'
import { ifMissing, keptFolderName, makeFolder, sweepDrafts, syncFolder, withDraft } from './disk.ts'
import { deleteOrHold, sweepHold } from './held-files.ts'

export function storedPath(root: string, key: string): string {
  const { area, hash } = parseKey(key)
  return join(root, area, hash.slice(0, 2), hash)
}

export async function openFolderBlobs(parent: string): Promise<Blobs> {
  const name = await keptFolderName(parent)
  const root = join(parent, name)
  const pathOf = (key: string): string => storedPath(root, key)

  const read: Blobs['read'] = async (key) => (await open(pathOf(key)).catch(ifMissing))?.createReadStream()
  return {
    storeId: `folder:${createHash('sha256').update(name).digest('hex').slice(0, 16)}`,
    put: (area, content) =>
      withDraft(parent, content, async (draft) => {
        const key = `${area}/${draft.hash}`
        const path = pathOf(key)
        await makeFolder(dirname(path))
        await rename(draft.path, path)
        await syncFolder(dirname(path))
        return { key, sizeBytes: draft.sizeBytes }
      }),
    read,
    open: async (key) => (await read(key)) ?? missing(key),
    localPath: async (key) => ((await stat(pathOf(key)).catch(ifMissing)) ? pathOf(key) : missing(key)),
    delete: async (key) => deleteOrHold(root, key, pathOf(key)),
    async sweep(nowMs) {
      await sweepDrafts(parent, nowMs)
      await sweepHold(root, nowMs)
    },
  }
}

function missing(key: string): never {
  throw new Error(`The stored file ${key} is missing. All processes must share one data folder or an object store`)
}
