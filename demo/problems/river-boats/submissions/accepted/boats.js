const [count, limit, ...weights] = require('node:fs').readFileSync(0, 'utf8').trim().split(/\s+/).map(Number)
weights.sort((a, b) => a - b)
let boats = 0
for (let light = 0, heavy = count - 1; light <= heavy; heavy--) {
  if (weights[light] + weights[heavy] <= limit) light++
  boats++
}
console.log(boats)
