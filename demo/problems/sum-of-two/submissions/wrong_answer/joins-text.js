// The words are never turned into numbers, so + joins them.
const [a, b] = require('node:fs').readFileSync(0, 'utf8').trim().split(/\s+/)
console.log(a + b)
