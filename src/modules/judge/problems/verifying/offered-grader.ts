import type { Grader } from '../../grading/index.ts'
import type { Host } from '../../submissions/host.ts'

/** For a problem's own solutions: a language that the operator does not offer is never tested or run. */
export async function offeredGrader(host: Host): Promise<Grader> {
  const grader = await host.grader()
  return {
    ...grader,
    async examine(id) {
      if (await host.offers(id)) return grader.examine(id)
      const status = (await host.abilities()).languages.find((language) => language.id === id)
      return status ?? { id, name: id, available: false, version: null, reason: 'This worker does not offer it.' }
    },
  }
}
