/** The margin that the standard asks for, in cells. */
export const QUIET_ZONE = 4

/** Row by row, true where the code is dark. */
export type Cells = boolean[][]

/** One path of whole runs, so that no renderer draws seams between neighbouring cells. */
export function toPath(cells: Cells): string {
  const runs = cells.flatMap((row, y) =>
    [...row.map(Number).join('').matchAll(/1+/g)].map(({ index: x, 0: run }) => `M${x} ${y}h${run.length}v1H${x}z`),
  )
  return runs.join('')
}

export function toSvg(cells: Cells, size: number): string {
  const side = cells.length
  return (
    `<svg xmlns="http://www.w3.org/2000/svg" width="${size}" height="${size}" viewBox="0 0 ${side} ${side}" shape-rendering="crispEdges">` +
    `<rect width="${side}" height="${side}" fill="#fff"/><path d="${toPath(cells)}"/></svg>`
  )
}
