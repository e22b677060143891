/** Every value of TOKIBA_MODULES. */
export const MODULE_SETS = ['judge', 'feed', 'links', 'judge,feed', 'judge,links', 'feed,links', 'judge,feed,links']
