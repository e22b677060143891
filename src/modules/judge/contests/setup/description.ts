import { createHash } from 'node:crypto'
import { invalidFields, Refusal } from '../../../../contracts/errors.ts'
import { DAY_MS } from '../../../../platform/clock.ts'
import { VERSION } from '../../../../platform/package.ts'
import type { JudgeContext } from '../../context.ts'

const KEPT_MS = 30 * DAY_MS

async function render(judge: JudgeContext, key: string, source: string): Promise<string> {
  const html = await judge.reader.call('renderStatement', 'markdown', source, new Map(), [])
  await judge.cache.set(key, html, KEPT_MS).catch(() => {})
  return html
}

/** Rendered as a statement is. A room that opens the contest at once shares one rendering. */
export async function renderDescription(judge: JudgeContext, source: string): Promise<string> {
  if (source === '') return ''
  const key = `judge:contest-description:${VERSION}:${createHash('sha256').update(source).digest('base64url')}`
  const cached = await judge.cache.get(key).catch(() => undefined)
  if (cached !== undefined) return cached
  const rendering = judge.renderings.get(key) ?? render(judge, key, source).finally(() => judge.renderings.delete(key))
  judge.renderings.set(key, rendering)
  return rendering
}

/** Refuses a text that is too much to render, at the field that holds it. */
export async function checkMarkdown(judge: JudgeContext, field: string, source: string): Promise<void> {
  try {
    await renderDescription(judge, source)
  } catch (error) {
    if (!(error instanceof Refusal && error.code === 'too_large')) throw error
    throw invalidFields({ field, code: 'invalid', message: error.message })
  }
}
