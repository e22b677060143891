import { type ReactNode, useMemo } from 'react'
import { useTranslation } from 'react-i18next'
import type { Sample } from '../../../src/contracts/judge/problems.ts'
import { TextBlock } from '../text-block.tsx'
import { type DiffRow, diffLines, type Piece, upToCut } from './line-diff.ts'
import classes from './output-diff.module.css'

const MAX_ROWS = 100
/** The server ends an output that it has cut with this. */
const CUT_MARK = '\n[…]'
const PICTURES: Record<string, string> = { ' ': '·', '\t': '→', '\n': '↵', '\r': '␍', '\u3000': '□' }

function showBlanks(text: string): string {
  const codeOf = (blank: string): string => blank.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0') ?? ''
  return text.replace(/[\p{Z}\p{Cc}\p{Cf}]/gu, (blank) => PICTURES[blank] ?? `<U+${codeOf(blank)}>`)
}

function Words({ pieces }: { pieces: Piece[] }): ReactNode {
  return pieces.map(({ text, isChanged }, at) =>
    isChanged ? <mark key={at}>{showBlanks(text)}</mark> : text.replace(/\r?\n$/, ''),
  )
}

function Row({ row }: { row: DiffRow }): ReactNode {
  const { t } = useTranslation('judge')
  if (row.kind === 'folded') return <span className={classes.note}>{t('diff.folded', { count: row.count })}</span>
  return (
    <span className={classes.row} data-kind={row.kind}>
      {/* In words, since a sign beside numbers reads as arithmetic. */}
      <span className={classes.gutter}>
        <span>{row.kind !== 'same' && t(`diff.${row.kind}`)}</span> <span>{row.line}</span>
      </span>
      <span>
        <Words pieces={row.pieces} />
      </span>
    </span>
  )
}

interface OutputDiffProps {
  sample: Sample
  output: string
  /** Whether white space is what the judge objected to. */
  isAboutSpace: boolean
}

function compare({ sample, output, isAboutSpace }: OutputDiffProps): { rows: DiffRow[]; isPartial: boolean } {
  const isOutputCut = output.endsWith(CUT_MARK)
  const printed = isOutputCut ? output.slice(0, -CUT_MARK.length) : output
  let texts: [string, string] = [sample.answer, printed]
  if (sample.is_answer_cut) texts = upToCut(sample.answer, texts)
  if (isOutputCut) texts = upToCut(printed, texts)
  const lenient = isAboutSpace ? [] : diffLines(...texts, false)
  const rows = lenient.length > 0 ? lenient : diffLines(...texts, true)
  return { rows: rows.slice(0, MAX_ROWS), isPartial: sample.is_answer_cut || isOutputCut || rows.length > MAX_ROWS }
}

export function OutputDiff({ sample, output, isAboutSpace }: OutputDiffProps): ReactNode {
  const { t } = useTranslation('judge')
  const { rows, isPartial } = useMemo(() => compare({ sample, output, isAboutSpace }), [sample, output, isAboutSpace])
  if (rows.length === 0 && !isPartial) return null
  return (
    <TextBlock label={t('diff.label')}>
      {rows.map((row, at) => (
        <Row key={at} row={row} />
      ))}
      {isPartial && <span className={classes.note}>{t('diff.partial')}</span>}
    </TextBlock>
  )
}
