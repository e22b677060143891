import { closeSync, openSync, writeFileSync } from 'node:fs'
import { PACKAGE_LIMITS } from '../limits.ts'
import { localContent } from '../list-folder.ts'
import { invalid } from '../refusals.ts'
import type { Scratch } from '../scratch.ts'
import type { PackageFile } from '../tree.ts'
import { streamXml } from '../xml.ts'

/** One element of an item, such as `test_input` or `img/src`. Its text is in the file, as UTF-8. */
export interface Field extends PackageFile {
  attributes: Record<string, string>
}

export interface Item {
  /** Such as `all.xml, item 2`. */
  path: string
  fields: Field[]
}

const ITEM = 'fps/item'
const BUFFERED_CHARACTERS = 64 * 1024

/** Every element's text goes straight to a file, so memory does not grow with the tests or the pictures. */
export async function readItems(file: PackageFile, scratch: Scratch): Promise<Item[]> {
  const items: Item[] = []
  let current: { field: Field; descriptor: number; pending: string } | undefined
  const flush = (): void => {
    if (!current) return
    writeFileSync(current.descriptor, current.pending)
    current.field.content.sizeBytes += Buffer.byteLength(current.pending)
    current.pending = ''
  }
  const release = (): void => {
    if (current) closeSync(current.descriptor)
    current = undefined
  }

  try {
    await streamXml(file, {
      open(path, attributes) {
        if (
          path === ITEM &&
          items.push({ path: `${file.path}, item ${items.length + 1}`, fields: [] }) > PACKAGE_LIMITS.problems
        ) {
          throw invalid(file.path, `it holds more than ${PACKAGE_LIMITS.problems} problems`)
        }
        const item = items.at(-1)
        const name = path.slice(ITEM.length + 1)
        if (!item || !path.startsWith(`${ITEM}/`) || name === 'img') return
        if (current) throw invalid(current.field.path, 'it holds an element; put its text in <![CDATA[…]]>')
        if (scratch.fileCount() >= PACKAGE_LIMITS.unpackedFiles) {
          throw invalid(file.path, `the package's elements and files are more than ${PACKAGE_LIMITS.unpackedFiles}`)
        }
        const localPath = scratch.newPath('')
        const field = { name, attributes, path: `${item.path}, <${name}>`, content: localContent(localPath, 0) }
        item.fields.push(field)
        current = { field, descriptor: openSync(localPath, 'w'), pending: '' }
      },
      text(text) {
        if (!current) return
        current.pending += text
        if (current.pending.length > BUFFERED_CHARACTERS) flush()
      },
      close() {
        flush()
        release()
      },
    })
  } finally {
    release()
  }
  return items
}

export function fieldsOf(item: Item, name: string): Field[] {
  return item.fields.filter((field) => field.name === name)
}
