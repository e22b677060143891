export const MIB = 1024 * 1024

/** docs/packages.md states these. */
export const PACKAGE_LIMITS = {
  entries: 20_000,
  /** Each element of an FPS item becomes a file, and no listing has counted those. */
  unpackedFiles: 50_000,
  folderDepth: 16,
  pathCharacters: 1024,
  /** A link counts as a copy of its target, which is what judging and storing it cost. */
  totalBytes: 4096 * MIB,
  /** Honest test data can be as repetitive as a zip bomb, so the ratio applies only above this size. */
  freelyExpandedBytes: 512 * MIB,
  expansionRatio: 100,
  problems: 2000,
  /** One transaction adds them all, and on SQLite it holds the server's event loop. The command has a loop of its own. */
  uploadedProblems: 100,
  settingsBytes: 32 * 1024,
  statementBytes: MIB / 2,
  statementLanguages: 50,
  assetBytes: 32 * MIB,
  assets: 200,
  solutionBytes: MIB,
  tags: 20,
  tagCharacters: 40,
} as const
