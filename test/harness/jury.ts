/** `files` are sources by name, and the first is the main one. */
export function juryProgram(bench, protocol, language, files, more = {}) {
  const listed = Object.entries(files).map(([name, text]) => ({ name, file: bench.file(text) }))
  return { protocol, language, files: listed, main: listed[0].name, ...more }
}

/** The same task with another checker for every group. */
export function checkedBy(task, checker, more = {}) {
  return { ...task, groups: task.groups.map((group) => ({ ...group, checker })), ...more }
}
