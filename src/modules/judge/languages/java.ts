import { inspectJava } from './java-source.ts'
import { JVM_FOR_COMPILER, JVM_FOR_PROGRAM, JVM_READABLE, ON_JVM } from './jvm.ts'
import type { Language } from './language.ts'

export const java: Language = {
  ...ON_JVM,
  id: 'java',
  name: 'Java',
  extensions: ['.java'],
  programs: ['javac'],
  version: ['{runner}', '--version'],
  readable: JVM_READABLE,
  sourceName: 'Main.java',
  inspect: inspectJava,
  compile: [
    ...[...JVM_FOR_COMPILER, '-m', 'jdk.compiler/com.sun.tools.javac.Main', '-encoding', 'UTF-8', '-proc:none'],
    // Otherwise a run spends tens of milliseconds on its first `+` of strings.
    ...['-XDstringConcat=inline', '-d', '.', '{source}'],
  ],
  run: [...JVM_FOR_PROGRAM, '-cp', '.', '{entry}'],
  selfTest: `public class Sum {
  public static void main(String[] args) {
    java.util.Scanner in = new java.util.Scanner(System.in);
    System.out.println(in.nextInt() + in.nextInt());
  }
}
`,
  installHint: 'apt-get install default-jdk-headless',
}
