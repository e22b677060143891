// Right, but it may have 10^15 minutes to walk through.
const [n, k, ...numbers] = require('node:fs').readFileSync(0, 'utf8').trim().split(/\s+/).map(Number)

let time = 0
let loaves = 0
while (loaves < k) {
  time++
  for (let i = 0; i < n; i++) {
    const baking = time - numbers[2 * i]
    if (baking > 0 && baking % numbers[2 * i + 1] === 0) loaves++
  }
}
console.log(time)
