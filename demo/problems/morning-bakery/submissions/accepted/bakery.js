const [n, k, ...numbers] = require('node:fs').readFileSync(0, 'utf8').trim().split(/\s+/).map(Number)

function loavesBy(time) {
  let loaves = 0
  for (let i = 0; i < n; i++) loaves += Math.floor(Math.max(0, time - numbers[2 * i]) / numbers[2 * i + 1])
  return loaves
}

// The count never falls, so halve the gap between a time that is too early and one that is enough.
let tooEarly = 0
let enough = numbers[0] + numbers[1] * k
while (enough - tooEarly > 1) {
  const middle = Math.floor((tooEarly + enough) / 2)
  if (loavesBy(middle) >= k) enough = middle
  else tooEarly = middle
}
console.log(enough)
