import type { OutputPiece, TestReason } from '../../../src/contracts/judge/submissions.ts'
import { findText } from '../../kit/i18n.ts'

function pieceText(piece: OutputPiece): string | undefined {
  return piece.kind === 'text' ? JSON.stringify(piece.text) : findText(`pieces.${piece.kind}`, {}, 'judge')
}

/** In the reader's language. Undefined for a reason that this page does not know, as after an upgrade of the server. */
export function reasonText(reason: TestReason): string | undefined {
  if (reason.code !== 'mismatch') return findText(`reasons.${reason.code}`, { replace: reason }, 'judge')
  const pieces: Record<string, string | undefined> = {
    expected: pieceText(reason.expected),
    found: pieceText(reason.found),
  }
  if (!pieces.expected || !pieces.found) return undefined
  // i18next fills one placeholder after another, and would take a token such as {{found}} for the next one.
  const template = findText(
    'reasons.mismatch',
    { line: reason.line, expected: '<expected>', found: '<found>' },
    'judge',
  )
  return template?.replace(/<(expected|found)>/g, (_, name) => pieces[name] ?? '')
}
