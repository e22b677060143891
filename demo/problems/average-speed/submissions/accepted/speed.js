const [n, ...numbers] = require('node:fs').readFileSync(0, 'utf8').trim().split(/\s+/).map(Number)

let distance = 0
let hours = 0
for (let i = 0; i < n; i++) {
  distance += numbers[2 * i]
  hours += numbers[2 * i] / numbers[2 * i + 1]
}
console.log(distance / hours)
