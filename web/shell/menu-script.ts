// A file of its own, so that the import is a script of its own and not the whole of Mantine.
export { Menu } from '@mantine/core'
