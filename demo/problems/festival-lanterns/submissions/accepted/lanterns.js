const lanterns = Number(require('node:fs').readFileSync(0, 'utf8').trim())
// A lantern is switched once for each divisor, and only a square has an odd number of those.
console.log(Math.floor(Math.sqrt(lanterns)))
