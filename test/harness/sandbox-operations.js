/** What tests ask of a judge. The same functions run in the test's process and, on the built code, in a child. */
export function sandboxOperations({ openGrader }, { openSandbox, excerptOf }, options) {
  let grader
  let opened

  function getSandbox() {
    opened ??= openSandbox(options)
    return opened
  }

  async function runAs(role, command, limits) {
    const { sandbox } = (await getSandbox()).ready
    const spec = { role, readable: [], environment: { PATH: '/usr/bin:/bin' } }
    return sandbox.withWorkspace({}, (workspace) =>
      workspace.withBox(spec, async (box) => {
        const { stdout, stderr, ...run } = await box.run({
          command,
          limits: { cpuMs: 20_000, idleMs: 100_000, memoryKb: 256 * 1024, outputKb: 64, ...limits },
        })
        return { ...run, stdout: await excerptOf(stdout, 4096, workspace.path) }
      }),
    )
  }

  return {
    status: async () => (await getSandbox()).status,
    runAsProgram: (command) => runAs('program', command),
    runAsCompiler: (script, limits) => runAs('compiler', ['/bin/sh', '-c', script], limits),
    async examine(languageId) {
      grader ??= openGrader(options)
      return (await grader).examine(languageId)
    },
    async grade(request) {
      grader ??= openGrader(options)
      return (await grader).grade(request)
    },
  }
}
