import { PACKAGE_LIMITS } from '../limits.ts'
import type { PackagedProblem } from '../packaged-problem.ts'
import { listSome } from '../refusals.ts'
import { filesUnder, type PackageFolder, pathWithin } from '../tree.ts'

type Assets = PackagedProblem['assets']

/** Adds the files of attachments/, which the format offers to solvers. Those that do not fit are noted, not refused. */
export async function withAttachments(assets: Assets, top: PackageFolder, notes: string[]): Promise<Assets> {
  const folder = top.folders.get('attachments')
  if (!folder) return assets
  const all = [...assets]
  const leftOut: string[] = []
  for (const file of filesUnder(folder)) {
    const name = pathWithin(folder, file)
    if (assets.some((asset) => asset.name === name)) continue
    if (all.length >= PACKAGE_LIMITS.assets || file.content.sizeBytes > PACKAGE_LIMITS.assetBytes) leftOut.push(name)
    else all.push({ name, file: await file.content.localPath() })
  }
  if (leftOut.length > 0)
    notes.push(`These attachments are too large or too many, and are left out: ${listSome(leftOut)}.`)
  const added = all.slice(assets.length).map(({ name }) => name)
  if (added.length > 0) notes.push(`Solvers can download these attachments: ${listSome(added)}.`)
  return all
}
