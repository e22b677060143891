// A slow stage lasts longer, so it should count for more than a fast one.
const [n, ...numbers] = require('node:fs').readFileSync(0, 'utf8').trim().split(/\s+/).map(Number)

let sum = 0
for (let i = 0; i < n; i++) sum += numbers[2 * i + 1]
console.log(sum / n)
