import { type ReactNode, useMemo } from 'react'
import { useTranslation } from 'react-i18next'
import { encode } from 'uqr'
import { type Cells, QUIET_ZONE, toPath, toSvg } from '../../../src/contracts/qr-svg.ts'
import { saveFile } from '../save-file.ts'

const FILE_PIXELS = 1024

const cellsOf = (address: string): Cells => encode(address, { ecc: 'M', border: QUIET_ZONE }).data

/** Drawn in the browser, so that it needs no module. Black on white in both schemes, as scanners expect. */
export function Qr({ address, className }: { address: string; className: string | undefined }): ReactNode {
  const { t } = useTranslation('share')
  const cells = useMemo(() => cellsOf(address), [address])
  const side = cells.length
  return (
    <svg
      role="img"
      aria-label={t('qr')}
      className={className}
      viewBox={`0 0 ${side} ${side}`}
      shapeRendering="crispEdges"
    >
      <rect width={side} height={side} fill="#fff" />
      <path d={toPath(cells)} fill="#000" />
    </svg>
  )
}

export function saveSvg(address: string, name: string): void {
  saveFile(`${name}.svg`, new Blob([toSvg(cellsOf(address), FILE_PIXELS)], { type: 'image/svg+xml' }))
}

export function savePng(address: string, name: string): void {
  const cells = cellsOf(address)
  const scale = Math.ceil(FILE_PIXELS / cells.length)
  const size = scale * cells.length
  const canvas = Object.assign(document.createElement('canvas'), { width: size, height: size })
  const pen = canvas.getContext('2d')
  if (!pen) throw new Error('This browser cannot draw')
  pen.fillStyle = '#fff'
  pen.fillRect(0, 0, size, size)
  pen.fillStyle = '#000'
  pen.scale(scale, scale)
  pen.fill(new Path2D(toPath(cells)))
  canvas.toBlob((image) => image && saveFile(`${name}.png`, image))
}
