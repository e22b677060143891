import type { Language } from './language.ts'

export const rust: Language = {
  id: 'rust',
  name: 'Rust',
  extensions: ['.rs'],
  programs: ['rustc'],
  locate: ['--print', 'sysroot'],
  sourceName: 'main.rs',
  compile: [
    ...['{program}', '--edition=2021', '--crate-type=bin', '-O', '-Ccodegen-units=1', '-Cstrip=debuginfo'],
    ...['--cfg', 'ONLINE_JUDGE', '-o', 'main', 'main.rs'],
  ],
  executable: 'main',
  run: ['./main'],
  allowance: { timeMs: 0, memoryKb: 0 },
  outOfMemory: ['memory allocation of '],
  selfTest: `fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    println!("{}", line.split_whitespace().map(|word| word.parse::<i32>().unwrap()).sum::<i32>());
}
`,
  isSlowToTest: true,
  installHint: 'apt-get install rustc',
}
