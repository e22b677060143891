import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { discoverLanguage, LANGUAGES, withCompiled } from '../../src/modules/judge/languages/index.ts'
import { openSandbox } from '../../src/modules/judge/sandbox/index.ts'
import { needs } from '../harness/needs.ts'
import { ANY_SETUP, SETUPS, sandboxBench } from '../harness/sandbox.ts'

const bench = await sandboxBench()
const cpp = LANGUAGES.find(({ id }) => id === 'cpp')
const SOURCE = '#include <bits/stdc++.h>\nint main() {}'

async function runtimeOf(setup, skip) {
  needs(skip, 'g++')
  await bench.judgeFor(setup, skip)
  const options = bench.optionsFor(setup)
  return (await discoverLanguage(cpp, { ...(await openSandbox(options)).ready, ...options })).runtime
}

const compileWith = (runtime, compile, source = SOURCE) =>
  withCompiled({ ...runtime, language: { ...cpp, compile } }, source, undefined, async (result) => result)
const headersOf = ({ cacheFolder }) =>
  readdirSync(cacheFolder).flatMap((name) => (name.startsWith('precompiled-') ? join(cacheFolder, name) : []))

test('it is not built for a source that does not name it, and a failure to build it fails nothing', async ({
  skip,
}) => {
  const runtime = { ...(await runtimeOf(ANY_SETUP, skip)), cacheFolder: bench.folder() }
  expect((await compileWith(runtime, cpp.compile, 'int main() {}')).program).toBeDefined()
  const language = { ...cpp, precompiled: { ...cpp.precompiled, usedBy: 'cstdio', command: ['/bin/false'] } }
  const source = '#include <cstdio>\nint main() {}'
  expect(await withCompiled({ ...runtime, language }, source, undefined, async ({ program }) => program)).toBeDefined()
  expect(headersOf(runtime)).toEqual([])
})

test.for(SETUPS.filter(({ uid }) => !uid))(
  'the compiler uses it and cannot change it: $name',
  async (setup, { skip }) => {
    const runtime = await runtimeOf(setup, skip)
    // GCC marks with ! the precompiled header that it uses.
    expect((await compileWith(runtime, [...cpp.compile, '-H'])).output).toMatch(/^! .*stdc\+\+\.h\.gch/)

    const [header, ...others] = headersOf(runtime)
    const { size, mtimeMs, mode } = statSync(header)
    const script =
      'cd "$0/bits"; head -c 4 *.gch; chmod 666 *.gch; echo x >> *.gch; true > stdc++.h.gch; rm -f *.gch; ls'
    const { output } = await compileWith(runtime, ['/bin/bash', '-c', script, '{attached}'])
    expect(output).toMatch(/^gpchstdc\+\+\.h\.gch/)
    expect([statSync(header), others]).toMatchObject([{ size, mtimeMs, mode }, []])
  },
)

test("a source's own macros still reach the header", async ({ skip }) => {
  const source = `#define _GLIBCXX_DEBUG\n#include <bits/stdc++.h>
    static_assert(std::is_same_v<std::vector<int>, __gnu_debug::vector<int>>); int main() {}`
  const { output, program } = await compileWith(await runtimeOf(ANY_SETUP, skip), cpp.compile, source)
  expect(program, output).toBeDefined()
})
