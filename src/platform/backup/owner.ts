import { lchown, opendir, stat } from 'node:fs/promises'
import { join } from 'node:path'

/** What root's command makes in another user's data folder must stay usable by that user's server. */
export async function giveToOwnerOf(dataDir: string, path: string, { isTree = false } = {}): Promise<void> {
  if (process.getuid?.() !== 0) return
  const { uid, gid } = await stat(dataDir)
  if (uid === 0) return
  async function give(each: string, isFolder: boolean): Promise<void> {
    if (isFolder) for await (const entry of await opendir(each)) await give(join(each, entry.name), entry.isDirectory())
    await lchown(each, uid, gid)
  }
  await give(path, isTree)
}
