const LAYERS = ['cli', 'app', 'modules', 'platform', 'contracts']

const rule = (name, from, to) => ({ name, severity: 'error', from, to })

module.exports = {
  forbidden: [
    rule('no-cycles', {}, { circular: true }),
    rule('no-unresolved', {}, { couldNotResolve: true }),
    ...LAYERS.slice(1).map((layer, index) =>
      rule(
        `${layer}-imports-only-downwards`,
        { path: `^src/${layer}/` },
        { path: `^src/(${LAYERS.slice(0, index + 1).join('|')})/` },
      ),
    ),
    rule(
      'modules-share-only-accounts-and-site',
      { path: '^src/modules/([^/]+)/' },
      { path: '^src/modules/', pathNot: '^src/modules/($1/|(accounts|site)/index\\.ts$)' },
    ),
    rule(
      'modules-are-entered-by-their-index',
      { path: '^src/(cli|app)/' },
      { path: '^src/modules/', pathNot: '^src/modules/[^/]+/index\\.ts$' },
    ),
    rule(
      'grading-knows-no-database',
      { path: '^src/modules/judge/(grading|sandbox|languages|packages|statements)/' },
      { path: '^src/platform/(db|http|jobs)/|^src/platform/platform\\.ts$|node_modules/(kysely|fastify)/' },
    ),
    rule('contracts-run-in-a-browser', { path: '^src/contracts/' }, { dependencyTypes: ['core'] }),
    rule('web-imports-only-contracts', { path: '^web/' }, { path: '^src/', pathNot: '^src/contracts/' }),
    rule(
      'web-modules-stay-apart',
      { path: '^web/(judge|feed|links)/' },
      { path: '^web/(judge|feed|links)/', pathNot: '^web/$1/' },
    ),
    rule('server-imports-neither-web-nor-tests', { path: '^src/' }, { path: '^(web|test)/' }),
    rule(
      'server-needs-no-dev-dependency',
      { path: '^src/' },
      { dependencyTypes: ['npm-dev', 'npm-no-pkg'], pathNot: 'node_modules/@types/' },
    ),
  ],
  options: {
    parser: 'swc',
    exclude: '\\.test\\.ts$',
    doNotFollow: 'node_modules',
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'require', 'node', 'default'] },
  },
}
