const [height, width, ...grid] = require('node:fs').readFileSync(0, 'utf8').trim().split(/\s+/)
const [h, w] = [Number(height), Number(width)]
const cells = grid.join('')
const directions = [
  [0, 1],
  [1, 0],
  [0, -1],
  [-1, 0],
]

// A breadth-first search in which one step is a straight run of any length.
const runs = new Array(h * w).fill(-1)
const queue = [cells.indexOf('S')]
runs[queue[0]] = 0
for (const from of queue) {
  for (const [down, right] of directions) {
    let row = Math.floor(from / w) + down
    let column = (from % w) + right
    for (; row >= 0 && row < h && column >= 0 && column < w; row += down, column += right) {
      const to = row * w + column
      if (cells[to] === '#') break
      if (runs[to] >= 0) continue
      runs[to] = runs[from] + 1
      queue.push(to)
    }
  }
}
const needed = runs[cells.indexOf('G')]
console.log(needed < 0 ? -1 : needed - 1)
