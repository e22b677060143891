export interface Picture {
  svg: string
  alt: string
}

const svgOf = (width: number, height: number, background: string, shapes: string): string =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">` +
  `<rect width="100%" height="100%" fill="${background}"/>${shapes}</svg>`

const dot = (x: number, y: number, radius: number, fill: string): string =>
  `<circle cx="${x}" cy="${y}" r="${radius}" fill="${fill}"/>`

const shape = (path: string, fill: string): string => `<path d="${path}" fill="${fill}"/>`

const upTo = (length: number): number[] => Array.from({ length }, (_, index) => index)

export function pascalsTriangle(): Picture {
  const dots = upTo(32).flatMap((row) =>
    upTo(row + 1).map((column) => {
      const isOdd = (row & column) === column
      return dot(480 + (column - row / 2) * 20, 32 + row * 17.3, 9, isOdd ? '#ffc857' : '#2b3560')
    }),
  )
  const alt =
    'The first 32 rows of Pascal’s triangle as dots. The odd numbers are yellow, and form triangles within triangles.'
  return { svg: svgOf(960, 600, '#1b2140', dots.join('')), alt }
}

export function mountain(alt: string, sky: string, sun: string, sunY: number, rock: string): Picture {
  const shapes = [
    dot(620, sunY, 56, sun),
    shape('M40 500Q260 380 360 190H440Q540 380 780 500V600H40Z', rock),
    shape('M360 190H440Q458 226 482 262L444 246 420 274 394 246 364 272 350 248 320 260Q344 224 360 190Z', '#fdfbf7'),
    shape('M0 470Q160 400 340 480T800 450V600H0Z', '#2f5d50'),
    shape('M0 550Q240 490 470 545T800 520V600H0Z', '#1f4239'),
  ]
  return { svg: svgOf(800, 600, sky, shapes.join('')), alt }
}

const face = (background: string, ...shapes: string[]): string => svgOf(256, 256, background, shapes.join(''))

export const FACES = {
  crane: face(
    '#5b8fc7',
    shape('M70 256Q100 190 76 120H140Q128 190 140 256Z', '#232838'),
    shape('M140 98 236 130 138 128Z', '#f0c05a'),
    dot(108, 108, 42, '#ffffff'),
    shape('M78 78Q108 52 138 78Q108 92 78 78Z', '#d9363e'),
    dot(122, 104, 6, '#232838'),
  ),
  fox: face(
    '#ffe9c7',
    shape('M48 44 104 84H152L208 44 216 140 128 216 40 140Z', '#e8772e'),
    shape('M40 140Q104 132 128 204Q152 132 216 140L128 216Z', '#ffffff'),
    dot(96, 128, 8, '#33261c'),
    dot(160, 128, 8, '#33261c'),
    dot(128, 204, 11, '#33261c'),
  ),
  tanuki: face(
    '#cfe6c3',
    ...[68, 188].map((x) => dot(x, 76, 28, '#4a3728')),
    dot(128, 142, 86, '#a9825a'),
    ...[92, 164].flatMap((x) => [dot(x, 142, 30, '#4a3728'), dot(x, 136, 8, '#ffffff')]),
    dot(128, 182, 28, '#f5ead8'),
    dot(128, 172, 10, '#33261c'),
  ),
}
