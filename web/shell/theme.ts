import { alpha, type CSSVariablesResolver, createTheme, DEFAULT_THEME, type MantineColorsTuple } from '@mantine/core'

/** Mantine's two darkest shades fill buttons and colour text. In these hues they fall short of 4.5:1. */
const DEEP_SHADES = {
  red: ['#c92a2a', '#a61e1e'],
  pink: ['#c2255c', '#a01a4a'],
  blue: ['#1769b5', '#145591'],
  cyan: ['#0b7285', '#095c6b'],
  teal: ['#087a57', '#066247'],
  green: ['#247a35', '#1c632b'],
  lime: ['#4a760a', '#3c6008'],
  yellow: ['#946300', '#7a5200'],
  orange: ['#bd430b', '#9c3608'],
  gray: ['#495057', '#343a40'],
}

const deepened = Object.entries(DEEP_SHADES).map(([name, shades]) => [
  name,
  [...(DEFAULT_THEME.colors[name] as MantineColorsTuple).slice(0, 8), ...shades],
])

const FONTS = 'system-ui, -apple-system, "Segoe UI", Roboto, "Hiragino Sans", "Noto Sans CJK JP", Meiryo, sans-serif'

export const theme = createTheme({
  primaryColor: 'brand',
  primaryShade: 8,
  black: '#1b2030',
  colors: {
    ...Object.fromEntries(deepened),
    brand: [
      '#f1f4fd',
      '#e2e8fa',
      '#c8d3f5',
      '#adbef1',
      '#94aaee',
      '#728de2',
      '#5774d4',
      '#4362c6',
      '#3452b4',
      '#294294',
    ],
    dark: [
      '#dde1ea',
      '#bcc2d0',
      '#a0a8b9',
      '#727b8f',
      '#394052',
      '#2e3443',
      '#242935',
      '#1b1f29',
      '#14171f',
      '#0e1016',
    ],
  },
  fontFamily: FONTS,
  defaultRadius: 'md',
  cursorType: 'pointer',
  respectReducedMotion: true,
  headings: {
    fontFamily: FONTS,
    fontWeight: '650',
    sizes: {
      h1: { fontSize: '1.5rem', lineHeight: '1.3' },
      h2: { fontSize: '1.125rem', lineHeight: '1.4' },
      h3: { fontSize: '1rem', lineHeight: '1.45' },
      h4: { fontSize: '0.875rem', lineHeight: '1.45' },
    },
  },
  // Plain objects: `Component.extend` would bring each component into the first bundle.
  components: {
    Card: { defaultProps: { withBorder: true, padding: 'lg' } },
    Badge: { defaultProps: { variant: 'light', radius: 'sm', tt: 'none', fw: 600 } },
    // The placeholder is an element that a menu may not contain.
    Menu: { defaultProps: { shadow: 'md', position: 'bottom-end', withInitialFocusPlaceholder: false } },
    // Mantine's `header` element would be a second banner of the page.
    ModalHeader: { defaultProps: { component: 'div' } },
    DrawerHeader: { defaultProps: { component: 'div' } },
    Tooltip: { defaultProps: { events: { hover: true, focus: true, touch: false } } },
  },
})

/** In the dark, Mantine's light variants are white on near-black in every hue. These keep the hue. */
function darkTints([name, shades]: [string, MantineColorsTuple]): [string, string][] {
  return [
    [`--mantine-color-${name}-light`, alpha(shades[6], 0.2)],
    [`--mantine-color-${name}-light-hover`, alpha(shades[6], 0.28)],
    [`--mantine-color-${name}-light-color`, shades[2]],
  ]
}

export const cssVariables: CSSVariablesResolver = ({ colors }) => ({
  variables: {},
  light: {
    '--mantine-color-dimmed': '#596275',
    '--mantine-color-placeholder': '#6f7787',
    '--mantine-color-error': 'var(--mantine-color-red-8)',
  },
  dark: {
    ...Object.fromEntries(Object.entries(colors).flatMap(darkTints)),
    '--mantine-color-placeholder': '#8d96a9',
    '--mantine-color-error': 'var(--mantine-color-red-4)',
  },
})
