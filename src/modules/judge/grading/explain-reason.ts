import type { OutputPiece, TestReason } from '../../../contracts/judge/submissions.ts'

const PLAIN_REASONS = {
  cpu_limit: 'Used too much CPU time',
  idle_limit: 'Slept or waited for too long',
  memory_limit: 'Needed too much memory',
  output_limit: 'Wrote too much output',
  disk_limit: 'Wrote too much to files',
  thread_limit: 'Started too many threads',
  secret_mismatch: 'The output differs from the answer',
  rejected: 'The checker rejected the output',
  partial: 'The output earned only part of the points',
}

const PLAIN_PIECES = { space: 'a space', line_break: 'a line break', end: 'the end of the output' }

/** In English. It is made from the reason alone, so it cannot give away more than the reason does. */
export function explainReason(reason: TestReason | null): string {
  if (!reason) return ''
  switch (reason.code) {
    case 'signal':
      return `Ended by ${reason.signal}`
    case 'exit_code':
      return `Exit code ${reason.exit_code}`
    case 'mismatch':
      return `Line ${reason.line}: expected ${explainPiece(reason.expected)}, found ${explainPiece(reason.found)}`
    default:
      return PLAIN_REASONS[reason.code]
  }
}

function explainPiece(piece: OutputPiece): string {
  return piece.kind === 'text' ? JSON.stringify(piece.text) : PLAIN_PIECES[piece.kind]
}
